package snapchatads.report;

import static java.time.temporal.TemporalAdjusters.lastDayOfMonth;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import snapchatads.calendar.DayRange;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;

/** The days of a report. Each account counts them from its own today. */
public final class ReportPeriod {
  private static final Pattern LAST_DAYS = Pattern.compile("last-([1-9]\\d{0,3})-days?");
  private static final Pattern DATES = Pattern.compile("(2\\d{3}-[-\\d]+)(?:\\.\\.(2[-\\d]+))?");

  private final Instant now;
  private final UnaryOperator<LocalDate> first;
  private final UnaryOperator<LocalDate> last;
  private final boolean byCalendar;

  private ReportPeriod(
      Instant now,
      UnaryOperator<LocalDate> first,
      UnaryOperator<LocalDate> last,
      boolean byCalendar) {
    this.now = now;
    this.first = first;
    this.last = last;
    this.byCalendar = byCalendar;
  }

  public static ReportPeriod parse(String text, Instant now) {
    Matcher days = LAST_DAYS.matcher(text);
    Matcher dates = DATES.matcher(text);
    if (days.matches()) {
      int count = Integer.parseInt(days.group(1));
      return new ReportPeriod(now, day -> day.minusDays(count), day -> day.minusDays(1), false);
    } else if (text.equals("last-week")) {
      return new ReportPeriod(
          now,
          day -> day.minusWeeks(1).with(DayOfWeek.MONDAY),
          day -> day.minusWeeks(1).with(DayOfWeek.SUNDAY),
          false);
    } else if (text.equals("last-month")) {
      return new ReportPeriod(
          now,
          day -> day.minusMonths(1).withDayOfMonth(1),
          day -> day.minusMonths(1).with(lastDayOfMonth()),
          true);
    } else if (!dates.matches()) {
      throw new InputException(
          "%s is no period. Give last-week, last-month, last-30-days or 2026-03-01..2026-03-31."
              .formatted(NameMatcher.shown(text)));
    }
    LocalDate from = date(dates.group(1));
    LocalDate to = dates.group(2) == null ? from : date(dates.group(2));
    if (to.isBefore(from)) {
      throw new InputException("The period ends before it starts. Give the earlier day first.");
    } else if (to.isAfter(LocalDate.ofInstant(now, ZoneOffset.ofHours(14)))) {
      throw new InputException(
          "The period ends in the future, so it cannot be compared. End it today at the latest.");
    }
    return new ReportPeriod(now, day -> from, day -> to, true);
  }

  private static LocalDate date(String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException e) {
      throw new InputException(text + " is no day. Write one as 2026-03-31.");
    }
  }

  LocalDate today(ZoneId zone) {
    return LocalDate.ofInstant(now, zone);
  }

  DayRange days(ZoneId zone) {
    return new DayRange(first.apply(today(zone)), last.apply(today(zone)), zone);
  }

  /** As many days just before it, or for whole months as many months. */
  DayRange daysBefore(ZoneId zone) {
    DayRange days = days(zone);
    LocalDate next = days.last().plusDays(1);
    LocalDate start =
        byCalendar && days.first().getDayOfMonth() == 1 && next.getDayOfMonth() == 1
            ? days.first().minusMonths(ChronoUnit.MONTHS.between(days.first(), next))
            : days.first().minusDays(days.count());
    return new DayRange(start, days.first().minusDays(1), zone);
  }
}
