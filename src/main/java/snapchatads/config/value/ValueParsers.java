package snapchatads.config.value;

import static snapchatads.config.value.ValueParser.scalar;

import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;

/** The parsers of single values and plain lists. */
public final class ValueParsers {
  /** Stands for no timeout, so that no caller needs a special case. */
  public static final long A_YEAR_OF_SECONDS = 365L * 24 * 60 * 60;

  public static final ValueParser<String> TEXT = scalar(ValueParser.Type.TEXT, text -> text);
  public static final ValueParser<Boolean> BOOLEAN =
      scalar(ValueParser.Type.BOOLEAN, ValueParsers::truth);
  public static final ValueParser<DayBound> DAY = scalar(ValueParser.Type.DATE, DayParser::parse);
  public static final ValueParser<Path> PATH = scalar(ValueParser.Type.TEXT, ValueParsers::path);
  public static final ValueParser<URI> ENDPOINT =
      scalar(ValueParser.Type.TEXT, ValueParsers::endpoint);
  public static final ValueParser<Duration> TIMEOUT =
      scalar(ValueParser.Type.NUMBER, ValueParsers::timeout);
  public static final ValueParser<Double> RATE =
      scalar(ValueParser.Type.NUMBER, text -> number(text, "0.01", "1000000000").doubleValue());
  public static final ValueParser<Double> FRACTION =
      scalar(ValueParser.Type.NUMBER, text -> number(text, "0", "1").doubleValue());
  public static final ValueParser<String> ONE_LINE =
      matching("\\P{Cc}+", "It holds a line break or a control character. Paste it in one piece.");
  public static final ValueParser<String> HEADER =
      matching("[ -~\\xa0-\\xff]+", "It is sent in an HTTP header, so use one line of ASCII.");
  public static final ValueParser<List<String>> METRICS =
      list(ValueParsers::lower, "[\\w.-]+", "Use Snap's metric names, as in \"saves, shares\".");
  public static final ValueParser<List<String>> STREAMS =
      list(ValueParsers::lower, "[^*?]+", "Give each stream's exact name, with no pattern.");
  public static final ValueParser<List<String>> COUNTRIES =
      list(ValueParsers::lower, "[a-z]{2}", "Use two-letter country codes, as in \"us, ca\".");
  public static final ValueParser<List<String>> IDS =
      list(AccountFilter::normal, "[\\w.:-]+", "Give only the ids, as `check` lists them.");

  public static final ValueParser<List<String>> SOME_IDS =
      notEmpty(IDS, "Name some accounts, or remove the key to read all of them.");
  public static final ValueParser<List<String>> PATTERNS =
      notEmpty(
          list(
              ValueParsers::lower,
              "[^!].*",
              "A pattern only adds streams, as in \"ads, *_daily\"."),
          "Name some streams, or remove the key to read the default ones.");

  private ValueParsers() {}

  /** For a list that narrows what is read: one that came out empty must not widen it. */
  private static ValueParser<List<String>> notEmpty(ValueParser<List<String>> list, String advice) {
    return new ValueParser<>(
        ValueParser.Type.LIST,
        (value, problems) -> {
          if (JsonValues.words(value).isEmpty()) {
            throw new InputException("The list is empty. " + advice);
          }
          return list.parser().parse(value, problems);
        });
  }

  public static ValueParser<String> matching(String pattern, String advice) {
    return scalar(ValueParser.Type.TEXT, text -> require(text, pattern, advice));
  }

  public static ValueParser<Integer> integer(int least, int most) {
    return scalar(ValueParser.Type.INTEGER, text -> (int) whole(text, least, most));
  }

  /** A number of rows, where 0 or -1 is no limit. */
  public static ValueParser<Long> rowLimit() {
    return scalar(
        ValueParser.Type.INTEGER, text -> text.equals("-1") ? 0 : whole(text, 0, Long.MAX_VALUE));
  }

  public static ValueParser<String> choice(List<String> choices) {
    return choice(choices, folded -> folded);
  }

  /** One of a few words, in any case and in the plural too; respell maps further folded words. */
  public static ValueParser<String> choice(List<String> choices, UnaryOperator<String> respell) {
    return new ValueParser<>(
        ValueParser.Type.TEXT,
        choices,
        (value, problems) -> {
          String word = respell.apply(NameMatcher.fold(JsonValues.scalar(value)));
          for (String choice : choices) {
            if (word.equals(NameMatcher.fold(choice))
                || word.equals(NameMatcher.fold(choice) + "s")) {
              return choice;
            }
          }
          throw new InputException("Use " + NameMatcher.either(choices) + ".");
        });
  }

  private static ValueParser<List<String>> list(
      Function<String, String> normal, String pattern, String advice) {
    return new ValueParser<>(
        ValueParser.Type.LIST,
        (value, problems) -> {
          List<String> words = JsonValues.words(value).stream().map(normal).distinct().toList();
          words.forEach(word -> require(word, pattern, advice));
          return words.isEmpty() ? null : words;
        });
  }

  private static String require(String text, String pattern, String advice) {
    if (!text.matches(pattern)) {
      throw new InputException(advice);
    }
    return text;
  }

  private static String lower(String text) {
    return NameMatcher.plain(text).toLowerCase(Locale.ROOT);
  }

  private static Boolean truth(String text) {
    return switch (lower(text)) {
      case "true", "yes", "on", "y", "t", "1" -> true;
      case "false", "no", "off", "n", "f", "0" -> false;
      default -> throw new InputException("Use true or false.");
    };
  }

  private static long whole(String text, long least, long most) {
    // 1.000 is a thousand in much of the world.
    if (text.matches("[1-9]\\d{0,2}[.,]\\d{3}")) {
      throw new InputException("Write a whole number with digits only.");
    }
    try {
      return number(text, Long.toString(least), Long.toString(most)).longValueExact();
    } catch (ArithmeticException e) {
      throw new InputException("Use a whole number.");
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
    throw new InputException("Use a number from " + least + " to " + most + ".");
  }

  // singer-io's tap reads 0 as the default.
  private static @Nullable Duration timeout(String text) {
    BigDecimal seconds = number(text, "0", Long.toString(A_YEAR_OF_SECONDS));
    return seconds.signum() == 0
        ? null
        : Duration.ofMillis(Math.max(1, seconds.movePointRight(3).longValue()));
  }

  private static Path path(String text) {
    try {
      return Path.of(require(text, "\\P{Cc}+", "Write each backslash twice, or use / instead."));
    } catch (InvalidPathException e) {
      throw new InputException("It is not a path that this system accepts.");
    }
  }

  private static URI endpoint(String text) {
    String advice = "Use an https:// URL with no login, query or fragment.";
    URI url;
    try {
      url = new URI(require(text, "(?i)https?://[^@?#]+", advice).replaceFirst("(?<!/)/++$", ""));
    } catch (URISyntaxException e) {
      throw new InputException(advice);
    }
    if (url.getHost() == null || url.getPort() > 65_535) {
      throw new InputException(advice);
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
