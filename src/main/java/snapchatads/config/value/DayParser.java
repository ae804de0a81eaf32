package snapchatads.config.value;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;

/** Reads a day as people write it. The host's locale and zone play no part. */
public final class DayParser {
  private static final String ADVICE =
      "Write the year first, as in 2026-05-04, or write 4 May 2026, today or 3 days ago.";
  private static final int MOST_YEARS_AGO = 100;
  private static final Pattern AGO = Pattern.compile("(\\d{1,5}|A) ?(DAY|WEEK|MONTH|YEAR)S? AGO");
  private static final Pattern DAY_AND_TIME =
      Pattern.compile(
          "(?<day>[\\w ,./-]{1,50}?)(?:(?:T| | AT )(?<hour>\\d\\d?)"
              + "(?<rest>:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?) ?(?<half>[AP]M)?"
              + " ?(?<utc>Z|UTC|GMT)?(?<offset>[+-]\\d\\d?(?::?\\d\\d)?)?)?");
  private static final List<String> IN_DIGITS =
      List.of("uuuu M d", "uuuuMMdd", "d M uuuu", "M d uuuu");
  private static final List<String> IN_WORDS =
      List.of(
          "[EEEE ][EEE ]d [MMMM][MMM] uuuu",
          "[EEEE ][EEE ][MMMM][MMM] d uuuu",
          "uuuu [MMMM][MMM] d");

  private DayParser() {}

  /** The two ends of {@code FROM..TO}, still as text. A single day is both. */
  public static List<String> ends(String range) {
    String[] ends = range.split("(?i)\\.\\.| to ", -1);
    if (ends.length > 2 || Stream.of(ends).anyMatch(String::isBlank)) {
      throw new InputException("Give a first and a last day, as in 2026-03-01..2026-03-31.");
    }
    return List.of(ends[0].strip(), ends[ends.length - 1].strip());
  }

  public static DayBound parse(String given) {
    String text = NameMatcher.plain(given).toUpperCase(Locale.ROOT).replaceAll("\\s+", " ");
    Matcher ago = AGO.matcher(text);
    if (ago.matches()) {
      return ago(ago.group(1).equals("A") ? 1 : Integer.parseInt(ago.group(1)), ago.group(2));
    } else if (text.matches("TODAY|NOW|YESTERDAY")) {
      return ago(text.equals("YESTERDAY") ? 1 : 0, "DAY");
    }
    Matcher form = DAY_AND_TIME.matcher(text);
    if (!form.matches()) {
      throw refusal("It is not a date.");
    }
    try {
      LocalDate date = date(form.group("day"));
      return new DayBound(
          date, form.group("hour") == null ? null : instant(date, form), Period.ZERO);
    } catch (DateTimeException e) {
      throw refusal("There is no such day or time.");
    }
  }

  private static DayBound ago(int count, String unit) {
    Period period =
        switch (unit) {
          case "DAY" -> Period.ofDays(count);
          case "WEEK" -> Period.ofWeeks(count);
          case "MONTH" -> Period.ofMonths(count);
          default -> Period.ofYears(count);
        };
    if (LocalDate.EPOCH.minus(period).isBefore(LocalDate.EPOCH.minusYears(MOST_YEARS_AGO))) {
      throw refusal("It is more than " + MOST_YEARS_AGO + " years ago.");
    }
    return new DayBound(null, null, period);
  }

  private static LocalDate date(String written) {
    String text =
        written
            .replaceAll("(?<=\\d)(ST|ND|RD|TH)\\b( OF\\b)?", "")
            .replaceAll("\\bSEPT\\b", "SEP")
            .replaceAll("[ ,./-]+|(?<=\\d)(?=[A-Z])|(?<=[A-Z])(?=\\d)", " ")
            .stripTrailing();
    Set<LocalDate> readings = new TreeSet<>();
    boolean fitsAForm = false;
    // The names of months take Java a while to load.
    for (String pattern : text.matches("[\\d ]*") ? IN_DIGITS : IN_WORDS) {
      try {
        readings.add(
            new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT)
                .parse(text, LocalDate::from));
      } catch (DateTimeException e) {
        // Text that has the form, but names no day, fails with a cause.
        fitsAForm |= e.getCause() != null;
      }
    }
    if (readings.size() > 1) {
      throw refusal(
          "It is ambiguous: "
              + NameMatcher.either(readings.stream().map(LocalDate::toString).toList())
              + ".");
    } else if (text.matches("\\d\\d? \\w+ \\d\\d|\\w{3,} \\d\\d? \\d\\d")
        && readings.isEmpty()
        && !fitsAForm) {
      throw refusal("A year of two digits is ambiguous.");
    } else if (readings.isEmpty()) {
      throw refusal(fitsAForm ? "There is no such day." : "It is not a date.");
    }
    LocalDate date = readings.iterator().next();
    if (date.getYear() < 1900) {
      throw refusal("The year is before 1900.");
    }
    return date;
  }

  private static @Nullable Instant instant(LocalDate date, Matcher form) {
    int hour = Integer.parseInt(form.group("hour"));
    String half = form.group("half");
    if (half != null && hour <= 12) {
      hour = hour % 12 + (half.equals("PM") ? 12 : 0);
    }
    LocalTime time = LocalTime.parse("00" + form.group("rest").replace(',', '.')).withHour(hour);
    String offset = form.group("offset");
    if (offset == null && form.group("utc") == null) {
      return null;
    }
    return date.atTime(time).toInstant(offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset));
  }

  private static InputException refusal(String cause) {
    return new InputException(cause + " " + ADVICE);
  }
}
