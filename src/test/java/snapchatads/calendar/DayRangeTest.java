package snapchatads.calendar;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.calendar.Granularity.DAY;
import static snapchatads.calendar.Granularity.HOUR;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DayRangeTest {
  private static final Instant FIRST_CHANGE = Instant.parse("2010-01-01T00:00:00Z");
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  @Test
  void dailyWindowsHoldEachDayOnceInEveryZone() {
    for (DayRange days : aroundEveryClockChange(70)) {
      List<DayRange> windows = days.windows(DAY);
      List<Instant> expected = new ArrayList<>();
      for (LocalDate day = days.first(); !day.isAfter(days.last()); day = day.plusDays(1)) {
        if (day.atStartOfDay(days.zone()).toLocalDate().equals(day)) {
          expected.add(day.atStartOfDay(days.zone()).toInstant());
        }
      }

      require(buckets(windows, DAY).equals(expected), "each day once", days);
      require(windows.stream().allMatch(window -> window.count() <= 30), "30 days at most", days);
      require(windows.size() <= (days.count() + 29) / 30, "no needless window", days);
      requireNoGap(windows, DAY, days);
    }
  }

  @Test
  void hourlyWindowsHoldEachHourOnceInEveryZone() {
    for (DayRange days : aroundEveryClockChange(16)) {
      List<DayRange> windows = days.windows(HOUR);
      // A clock change of half an hour leaves no way to fill a day with hours.
      if (days.dates()
          .anyMatch(
              day ->
                  Duration.between(days.start(), days.only(day).end()).toSeconds() % 3600 != 0)) {
        continue;
      }
      List<Instant> expected =
          Stream.iterate(days.start(), days.end()::isAfter, hour -> hour.plusSeconds(3600))
              .toList();

      require(buckets(windows, HOUR).equals(expected), "each hour once", days);
      for (DayRange window : windows) {
        Duration asked = Duration.between(window.start(), window.requestEnd(HOUR, NOW));
        require(asked.toHours() <= 168 && window.count() <= 7, "168 hours at most", days);
      }
      requireNoGap(windows, HOUR, days);
    }
  }

  @Test
  void dayThatTheZoneSkippedHasNoWindowAndNoRow() {
    assertThat(days("2011-12-30", "2011-12-30", "Pacific/Apia").windows(DAY)).isEmpty();
    assertThat(buckets(days("2011-12-29", "2011-12-30", "Pacific/Apia").windows(DAY), DAY))
        .containsExactly(Instant.parse("2011-12-29T10:00:00Z"));
  }

  @Test
  void dayWithoutAMidnightStartsAtOne() {
    DayRange day = days("2022-09-11", "2022-09-11", "America/Santiago");

    assertThat(day.start()).isEqualTo("2022-09-11T04:00:00Z");
    assertThat(buckets(day.windows(HOUR), HOUR)).hasSize(23);
  }

  @Test
  void weekInWhichTheClocksGoBackIsTwoHourlyWindows() {
    assertThat(days("2026-10-28", "2026-11-03", "America/Los_Angeles").windows(HOUR))
        .extracting(DayRange::toString)
        .containsExactly("2026-10-28 to 2026-11-02", "2026-11-03 to 2026-11-03");
  }

  @Test
  void todaysHoursEndWithTheOneThatHasBegun() {
    assertThat(
            days("2026-06-20", "2026-06-20", "Asia/Kolkata")
                .requestEnd(HOUR, Instant.parse("2026-06-19T20:00:00Z")))
        .isEqualTo("2026-06-19T20:30:00Z");
  }

  @Test
  void reversedDaysHaveNoWindow() {
    assertThat(days("2026-06-21", "2026-06-20", "UTC").windows(DAY)).isEmpty();
  }

  /** For each zone's every change of offset: days that start on it, end on it, and hold it. */
  private static List<DayRange> aroundEveryClockChange(int mostDays) {
    SplittableRandom random = new SplittableRandom(1);
    List<DayRange> all = new ArrayList<>();
    for (String id : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
      ZoneId zone = ZoneId.of(id);
      Stream<LocalDate> changes =
          Stream.iterate(
                  zone.getRules().nextTransition(FIRST_CHANGE),
                  change ->
                      change != null
                          && change.getInstant().isBefore(NOW.minus(Duration.ofDays(365))),
                  change -> zone.getRules().nextTransition(change.getInstant()))
              .map(ZoneOffsetTransition::getDateTimeBefore)
              .map(LocalDate::from);
      for (LocalDate day : Stream.concat(Stream.of(LocalDate.of(2028, 2, 29)), changes).toList()) {
        LocalDate first = day.minusDays(random.nextInt(mostDays / 2));
        LocalDate last = day.plusDays(random.nextInt(mostDays / 2));
        all.addAll(
            List.of(
                new DayRange(day, last, zone),
                new DayRange(first, day, zone),
                new DayRange(first, last, zone)));
      }
    }
    assertThat(all).hasSizeGreaterThan(10_000);
    return all;
  }

  private static void requireNoGap(List<DayRange> windows, Granularity granularity, DayRange days) {
    Instant next = days.start();
    for (DayRange window : windows) {
      require(window.start().equals(next), "no gap or overlap", days);
      require(window.requestEnd(granularity, NOW).isAfter(next), "no empty window", days);
      next = window.requestEnd(granularity, NOW);
    }
    require(next.equals(days.requestEnd(granularity, NOW)), "to the end", days);
  }

  private static List<Instant> buckets(List<DayRange> windows, Granularity granularity) {
    return windows.stream().flatMap(window -> starts(window, granularity)).toList();
  }

  private static Stream<Instant> starts(DayRange window, Granularity granularity) {
    return granularity == HOUR
        ? Stream.iterate(
            window.start(), window.requestEnd(HOUR, NOW)::isAfter, hour -> hour.plusSeconds(3600))
        : window.dates().map(window::only).filter(day -> !day.isEmpty()).map(DayRange::start);
  }

  private static void require(boolean holds, String rule, DayRange days) {
    assertThat(holds).as("%s: %s in %s", rule, days, days.zone()).isTrue();
  }

  private static DayRange days(String first, String last, String zone) {
    return new DayRange(LocalDate.parse(first), LocalDate.parse(last), ZoneId.of(zone));
  }
}
