package snapchatads.calendar;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;

/** The span of time that one stats row covers. The names are Snap's, but for the two periods. */
public enum Granularity {
  HOUR,
  DAY,
  /** From Monday. */
  WEEK,
  MONTH,
  /** From {@code start_date} to {@code end_date}. */
  TOTAL,
  LIFETIME;

  /** Whether an entity has a row for each hour, day or period, not a single one. */
  public boolean isSeries() {
    return this != TOTAL && this != LIFETIME;
  }

  public boolean isPeriod() {
    return this == WEEK || this == MONTH;
  }

  /** Snap knows no periods, so each is asked for as a total. */
  public Granularity atSnap() {
    return isPeriod() ? TOTAL : this;
  }

  /** Of the period that holds the day. Without periods, the day itself. */
  public LocalDate firstDay(LocalDate day) {
    return switch (this) {
      case WEEK -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
      case MONTH -> day.withDayOfMonth(1);
      default -> day;
    };
  }

  /** See {@link #firstDay}. */
  public LocalDate lastDay(LocalDate day) {
    return firstDay(day).plus(1, unit()).minusDays(1);
  }

  /** Counts periods, or else days, from the one that holds 1970-01-01. */
  public long numberOf(LocalDate day) {
    return unit().between(firstDay(LocalDate.EPOCH), firstDay(day));
  }

  /** The reverse of {@link #numberOf}. */
  public LocalDate firstDayOf(long number) {
    return firstDay(LocalDate.EPOCH).plus(number, unit());
  }

  private ChronoUnit unit() {
    return switch (this) {
      case WEEK -> ChronoUnit.WEEKS;
      case MONTH -> ChronoUnit.MONTHS;
      default -> ChronoUnit.DAYS;
    };
  }
}
