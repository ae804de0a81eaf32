package snapchatads.config.value;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import snapchatads.support.InputException;

/**
 * The first or last day to read.
 *
 * @param date the date as it was written
 * @param instant present if a time with an offset was written
 */
public record DayBound(LocalDate date, @Nullable Instant instant) {
  private static final String ADVICE = "Write the year first, as in 2026-05-04.";
  private static final Pattern FORM =
      Pattern.compile(
          "(?:(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)|(?<digits>\\d{8}))"
              + "(?:(?:T| +)(?<hour>\\d\\d?)(?<rest>:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?)"
              + " *(?<utc>Z|UTC|GMT)?(?<offset>[+-]\\d\\d?(?::?\\d\\d)?)?)?");

  /** The written day, or the local day that holds the written instant. */
  public LocalDate in(ZoneId accountZone) {
    return instant == null ? date : LocalDate.ofInstant(instant, accountZone);
  }

  public boolean isBefore(DayBound other) {
    // Offsets can put the later instant on the earlier written date.
    return date.isBefore(other.date)
        && (instant == null || other.instant == null || instant.isBefore(other.instant));
  }

  static DayBound parse(String text) {
    Matcher form = FORM.matcher(text.toUpperCase(Locale.ROOT));
    if (!form.matches()) {
      boolean yearLast = text.matches("(?s)\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d.*");
      throw new InputException(
          (yearLast ? "The order of day and month is ambiguous. " : "It is not a date. ") + ADVICE);
    }
    try {
      LocalDate date = date(form);
      if (date.getYear() < 1900) {
        throw new InputException("The year is before 1900. " + ADVICE);
      }
      return new DayBound(date, form.group("hour") == null ? null : instant(date, form));
    } catch (DateTimeException e) {
      throw new InputException("There is no such day or time. " + ADVICE);
    }
  }

  private static LocalDate date(Matcher form) {
    if (form.group("digits") != null) {
      int digits = number(form, "digits");
      return LocalDate.of(digits / 10_000, digits / 100 % 100, digits % 100);
    }
    return LocalDate.of(number(form, "year"), number(form, "month"), number(form, "day"));
  }

  private static @Nullable Instant instant(LocalDate date, Matcher form) {
    LocalTime time =
        LocalTime.parse("00" + form.group("rest").replace(',', '.')).withHour(number(form, "hour"));
    String offset = form.group("offset");
    if (offset == null && form.group("utc") == null) {
      return null;
    }
    return date.atTime(time).toInstant(offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset));
  }

  private static int number(Matcher form, String group) {
    return Integer.parseInt(form.group(group));
  }

  @Override
  public String toString() {
    return instant == null ? date.toString() : instant.toString();
  }
}
