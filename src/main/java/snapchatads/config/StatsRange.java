package snapchatads.config;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.config.value.DayBound;

/** The days for which an account has stats to read. */
public final class StatsRange {
  /** Snap counts lifetime stats from this day, so there are none before it. */
  private static final LocalDate FIRST_DAY = LocalDate.of(2016, 9, 26);

  private static final Duration LONG_RUN = Duration.ofHours(6);

  private StatsRange() {}

  /** Every day that can have stats. */
  public static DayRange possible(ZoneId zone, Instant now) {
    return new DayRange(FIRST_DAY, LocalDate.ofInstant(now, zone), zone);
  }

  /** From {@code start_date}, else the account's creation, to {@code end_date}, else today. */
  public static DayRange configured(
      Config config, ZoneId zone, @Nullable Instant createdAt, Instant now) {
    LocalDate created = createdAt == null ? FIRST_DAY : LocalDate.ofInstant(createdAt, zone);
    DayRange possible = possible(zone, now);
    return within(
        config,
        config.find(Settings.START_DATE).isPresent() ? possible : possible.from(created),
        now);
  }

  /** Those of the days that lie from {@code start_date} to {@code end_date}. */
  public static DayRange within(Config config, DayRange days, Instant now) {
    Function<DayBound, LocalDate> local = day -> day.in(days.zone(), now);
    return days.from(config.find(Settings.START_DATE).map(local).orElse(days.first()))
        .through(config.find(Settings.END_DATE).map(local).orElse(days.last()));
  }

  /**
   * Of what Snap keeps for so many days, the whole days that outlast a long run, today included.
   */
  public static DayRange kept(int keptDays, ZoneId zone, Instant now) {
    return kept(keptDays, zone, now, LONG_RUN);
  }

  public static DayRange kept(int keptDays, ZoneId zone, Instant now, Duration timeToAsk) {
    Instant oldest = now.minus(Duration.ofDays(keptDays)).plus(timeToAsk);
    return possible(zone, now).from(LocalDate.ofInstant(oldest, zone).plusDays(1));
  }
}
