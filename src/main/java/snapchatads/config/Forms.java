package snapchatads.config;

import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The forms of single values and plain lists. */
final class Forms {
  /** Stands for no timeout, so that no caller needs a special case. */
  static final long A_YEAR_OF_SECONDS = 365L * 24 * 60 * 60;

  static final Form<String> TEXT = Form.scalar(Form.Type.TEXT, text -> text);
  static final Form<Boolean> BOOLEAN = Form.scalar(Form.Type.BOOLEAN, Forms::truth);
  static final Form<DayBound> DAY = Form.scalar(Form.Type.DATE, text -> DayBound.parse(text));
  static final Form<Instant> INSTANT = Form.scalar(Form.Type.DATE, Forms::instant);
  static final Form<Path> PATH = Form.scalar(Form.Type.TEXT, Forms::path);
  static final Form<URI> ENDPOINT = Form.scalar(Form.Type.TEXT, Forms::endpoint);
  static final Form<Duration> TIMEOUT = Form.scalar(Form.Type.NUMBER, Forms::timeout);
  static final Form<Double> RATE =
      Form.scalar(Form.Type.NUMBER, text -> number(text, "0.01", "1000000000").doubleValue());
  static final Form<String> ONE_LINE =
      matching("\\P{Cc}+", "It holds a line break or a control character. Paste it in one piece.");
  static final Form<String> HEADER =
      matching("[ -~\\xa0-\\xff]+", "It is sent in an HTTP header, so use one line of ASCII.");
  static final Form<List<String>> METRICS =
      list(Forms::lower, "[\\w.-]+", "Use Snap's metric names, as in \"saves, shares\".");
  static final Form<List<String>> COUNTRIES =
      list(Forms::lower, "[a-z]{2}", "Use two-letter country codes, as in \"us, ca\".");
  static final Form<List<String>> IDS =
      list(AccountFilter::normal, "[\\w.:-]+", "Give only the ids, as `check` lists them.");

  /** Ids that narrow what is read: a list that came out empty must not widen it to everything. */
  static final Form<List<String>> SOME_IDS =
      new Form<>(
          Form.Type.LIST,
          List.of(),
          (value, problems) -> {
            if (Values.words(value).isEmpty()) {
              throw new ConfigException(
                  "The list is empty. Name some accounts, or remove the key to read all of them.");
            }
            return IDS.parser().parse(value, problems);
          });

  private Forms() {}

  static Form<String> matching(String pattern, String advice) {
    return Form.scalar(Form.Type.TEXT, text -> require(text, pattern, advice));
  }

  static Form<Integer> integer(int least, int most) {
    return Form.scalar(Form.Type.INTEGER, text -> (int) whole(text, least, most));
  }

  /** A number of rows, where 0 or -1 is no limit. */
  static Form<Long> rowLimit() {
    return Form.scalar(
        Form.Type.INTEGER, text -> text.equals("-1") ? 0 : whole(text, 0, Long.MAX_VALUE));
  }

  static Form<String> choice(List<String> choices) {
    return choice(choices, folded -> folded);
  }

  /** One of a few words, in any case and in the plural too; respell maps further folded words. */
  static Form<String> choice(List<String> choices, UnaryOperator<String> respell) {
    return new Form<>(
        Form.Type.TEXT,
        choices,
        (value, problems) -> {
          String word = respell.apply(Names.fold(Values.scalar(value)));
          for (String choice : choices) {
            if (word.equals(Names.fold(choice)) || word.equals(Names.fold(choice) + "s")) {
              return choice;
            }
          }
          throw new ConfigException("Use " + Names.either(choices) + ".");
        });
  }

  private static Form<List<String>> list(
      Function<String, String> normal, String pattern, String advice) {
    return new Form<>(
        Form.Type.LIST,
        List.of(),
        (value, problems) -> {
          List<String> words = Values.words(value).stream().map(normal).distinct().toList();
          words.forEach(word -> require(word, pattern, advice));
          return words.isEmpty() ? null : words;
        });
  }

  private static String require(String text, String pattern, String advice) {
    if (!text.matches(pattern)) {
      throw new ConfigException(advice);
    }
    return text;
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static Boolean truth(String text) {
    return switch (lower(text)) {
      case "true", "yes", "on", "y", "t", "1" -> true;
      case "false", "no", "off", "n", "f", "0" -> false;
      default -> throw new ConfigException("Use true or false.");
    };
  }

  private static long whole(String text, long least, long most) {
    // 1.000 is a thousand in much of the world.
    if (text.matches("[1-9]\\d{0,2}[.,]\\d{3}")) {
      throw new ConfigException("Write a whole number with digits only.");
    }
    try {
      return number(text, Long.toString(least), Long.toString(most)).longValueExact();
    } catch (ArithmeticException e) {
      throw new ConfigException("Use a whole number.");
    }
  }

  private static BigDecimal number(String text, String least, String most) {
    if (text.matches("[+-]?(\\d{1,20}(\\.\\d{0,20})?|\\.\\d{1,20})([eE][+-]?\\d\\d?)?")) {
      BigDecimal number = new BigDecimal(text);
      if (number.compareTo(new BigDecimal(least)) >= 0
          && number.compareTo(new BigDecimal(most)) <= 0) {
        return number;
      }
    }
    throw new ConfigException("Use a number from " + least + " to " + most + ".");
  }

  // singer-io's tap reads 0 as the default.
  private static @Nullable Duration timeout(String text) {
    BigDecimal seconds = number(text, "0", Long.toString(A_YEAR_OF_SECONDS));
    return seconds.signum() == 0
        ? null
        : Duration.ofMillis(Math.max(1, seconds.movePointRight(3).longValue()));
  }

  private static Instant instant(String text) {
    try {
      return Instant.parse(text);
    } catch (DateTimeParseException e) {
      throw new ConfigException("Use a time with an offset, as in 2026-05-04T12:00:00Z.");
    }
  }

  private static Path path(String text) {
    try {
      return Path.of(require(text, "\\P{Cc}+", "Write each backslash twice, or use / instead."));
    } catch (InvalidPathException e) {
      throw new ConfigException("It is not a path that this system accepts.");
    }
  }

  private static URI endpoint(String text) {
    String advice = "Use an https:// URL with no login, query or fragment.";
    URI url;
    try {
      url = new URI(require(text, "(?i)https?://[^@?#]+", advice).replaceFirst("(?<!/)/++$", ""));
    } catch (URISyntaxException e) {
      throw new ConfigException(advice);
    }
    if (url.getHost() == null || url.getPort() > 65_535) {
      throw new ConfigException(advice);
    }
    if (!url.getScheme().equalsIgnoreCase("https")) {
      require(
          lower(url.getHost()),
          "localhost|127(\\.\\d{1,3}){3}|\\[::1]",
          "Credentials are sent there, so use https://. Plain http:// is only for loopback.");
    }
    return url;
  }
}
