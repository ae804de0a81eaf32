package snapchatads.config;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;

/** The days for which an account has stats to read. */
public final class StatsRange {
  /** Snap counts lifetime stats from this day, so there are none before it. */
  private static final LocalDate FIRST_DAY = LocalDate.of(2016, 9, 26);

  private StatsRange() {}

  /** Every day that can have stats. */
  public static DayRange possible(ZoneId zone, Instant now) {
    return new DayRange(FIRST_DAY, LocalDate.ofInstant(now, zone), zone);
  }

  /** From {@code start_date}, else the account's creation, to {@code end_date}, else today. */
  public static DayRange configured(
      Config config, ZoneId zone, @Nullable Instant createdAt, Instant now) {
    LocalDate created = createdAt == null ? FIRST_DAY : LocalDate.ofInstant(createdAt, zone);
    return possible(zone, now)
        .from(config.find(Settings.START_DATE).map(day -> day.in(zone, now)).orElse(created))
        .through(
            config.find(Settings.END_DATE).map(day -> day.in(zone, now)).orElse(LocalDate.MAX));
  }
}
