package snapchatads.report;

import static java.time.temporal.TemporalAdjusters.lastDayOfMonth;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import snapchatads.calendar.DayRange;
import snapchatads.config.value.DayBound;
import snapchatads.config.value.DayParser;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;

/** The days of a report. Each account counts them from its own today. */
public record ReportPeriod(
    Instant now,
    Function<ZoneId, LocalDate> first,
    Function<ZoneId, LocalDate> last,
    boolean byCalendar) {
  private static final Pattern LAST_DAYS = Pattern.compile("last-([1-9]\\d{0,3})-days?");

  public static ReportPeriod parse(String text, Instant now) {
    String words = text.strip().toLowerCase(Locale.ROOT).replaceAll("[ _]+", "-");
    Matcher days = LAST_DAYS.matcher(words);
    Function<ZoneId, LocalDate> today = zone -> LocalDate.ofInstant(now, zone);
    if (days.matches()) {
      int count = Integer.parseInt(days.group(1));
      return new ReportPeriod(
          now,
          today.andThen(day -> day.minusDays(count)),
          today.andThen(day -> day.minusDays(1)),
          false);
    } else if (words.equals("last-week")) {
      return new ReportPeriod(
          now,
          today.andThen(day -> day.minusWeeks(1).with(DayOfWeek.MONDAY)),
          today.andThen(day -> day.minusWeeks(1).with(DayOfWeek.SUNDAY)),
          false);
    } else if (words.equals("last-month")) {
      return new ReportPeriod(
          now,
          today.andThen(day -> day.minusMonths(1).withDayOfMonth(1)),
          today.andThen(day -> day.minusMonths(1).with(lastDayOfMonth())),
          true);
    }
    List<DayBound> ends = DayParser.ends(text).stream().map(ReportPeriod::day).toList();
    DayBound from = ends.get(0);
    DayBound to = ends.get(1);
    if (to.isBefore(from, now)) {
      throw new InputException("The period ends before it starts. Give the earlier day first.");
    } else if (DayParser.parse("today").isBefore(to, now)) {
      throw new InputException(
          "The period ends in the future, so it cannot be compared. End it today at the latest.");
    } else if (from.in(ZoneOffset.UTC, now).getYear() < 2000) {
      throw new InputException("The period starts before 2000. Check its year.");
    }
    return new ReportPeriod(
        now, zone -> from.in(zone, now), zone -> to.in(zone, now), !from.isRelative());
  }

  private static DayBound day(String text) {
    try {
      return DayParser.parse(text);
    } catch (InputException e) {
      throw new InputException(
          "%s is no day. %s A period is FROM..TO, last-week, last-month or last-30-days."
              .formatted(NameMatcher.shown(text), e.getMessage()));
    }
  }

  LocalDate today(ZoneId zone) {
    return LocalDate.ofInstant(now, zone);
  }

  DayRange days(ZoneId zone) {
    // In a zone where the first day has yet to begin, "today" lies before it.
    LocalDate start = first.apply(zone);
    return new DayRange(start, Collections.max(List.of(start, last.apply(zone))), zone);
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
