package snapchatads.calendar;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run of an account's local days, both ends included. Empty when it ends before it starts. */
public record DayRange(LocalDate first, LocalDate last, ZoneId zone) {
  public static final int MOST_DAYS = 30;
  private static final int MOST_HOURLY_DAYS = 7;
  public static final int MOST_HOURS = 168;

  public Instant start() {
    return first.atStartOfDay(zone).toInstant();
  }

  /** The first instant after the last day. */
  public Instant end() {
    return last.plusDays(1).atStartOfDay(zone).toInstant();
  }

  public boolean isEmpty() {
    return !start().isBefore(end());
  }

  public long count() {
    return ChronoUnit.DAYS.between(first, last) + 1;
  }

  public boolean contains(LocalDate day) {
    return !day.isBefore(first) && !day.isAfter(last);
  }

  public Stream<LocalDate> dates() {
    return Stream.iterate(first, this::contains, day -> day.plusDays(1));
  }

  /** These days, the others, and all between them. */
  public DayRange span(@Nullable DayRange other) {
    return other == null
        ? this
        : new DayRange(
            other.first.isBefore(first) ? other.first : first,
            other.last.isAfter(last) ? other.last : last,
            zone);
  }

  public DayRange from(LocalDate earliest) {
    return earliest.isAfter(first) ? new DayRange(earliest, last, zone) : this;
  }

  public DayRange through(LocalDate latest) {
    return latest.isBefore(last) ? new DayRange(first, latest, zone) : this;
  }

  public DayRange only(LocalDate day) {
    return new DayRange(day, day, zone);
  }

  /** With all days of the weeks or months that these touch, even those to come. */
  public DayRange widened(Granularity granularity) {
    return isEmpty()
        ? this
        : new DayRange(granularity.firstDay(first), granularity.lastDay(last), zone);
  }

  /** The same, but not beyond today. */
  public DayRange widened(Granularity granularity, Instant now) {
    return widened(granularity).through(LocalDate.ofInstant(now, zone));
  }

  public boolean overlaps(DayRange other) {
    return !from(other.first).through(other.last).isEmpty();
  }

  public int indexOf(LocalDate day) {
    return (int) ChronoUnit.DAYS.between(first, day);
  }

  /** As many of the first days as one daily request holds. */
  public DayRange firstWindow() {
    return through(first.plusDays(MOST_DAYS - 1));
  }

  /** Cuts these days into the longest windows that Snap answers in one request. */
  public List<DayRange> windows(Granularity granularity) {
    return windows(granularity, MOST_DAYS);
  }

  /** The same, with no window longer than {@code mostDays}, unless it is a period. */
  public List<DayRange> windows(Granularity granularity, long mostDays) {
    boolean hourly = granularity == Granularity.HOUR;
    long length = Math.min(mostDays, hourly ? MOST_HOURLY_DAYS : MOST_DAYS);
    List<DayRange> windows = new ArrayList<>();
    DayRange rest = this;
    while (!rest.isEmpty()) {
      DayRange window =
          rest.through(
              granularity.isPeriod()
                  ? granularity.lastDay(rest.first)
                  : rest.first.plusDays(length - 1));
      // Seven days are 169 hours when the clocks go back.
      while (hourly && Duration.between(window.start(), window.end()).toHours() > MOST_HOURS) {
        window = window.through(window.last.minusDays(1));
      }
      if (!window.isEmpty()) {
        windows.add(window);
      }
      rest = rest.from(window.last.plusDays(1));
    }
    return windows;
  }

  /** Where a request for these days ends: hourly ones stop with the local hour that has begun. */
  public Instant requestEnd(Granularity granularity, Instant now) {
    return requestEnd(granularity, end(), now);
  }

  /** The same, for days that are known to end at another instant than Java's zone data says. */
  public Instant requestEnd(Granularity granularity, Instant end, Instant now) {
    return granularity == Granularity.HOUR && end.isAfter(now)
        ? now.atZone(zone).truncatedTo(ChronoUnit.HOURS).plusHours(1).toInstant()
        : end;
  }

  @Override
  public String toString() {
    return first + " to " + last;
  }
}
