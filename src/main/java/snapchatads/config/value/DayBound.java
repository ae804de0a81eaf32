package snapchatads.config.value;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first or last day to read: a written one, or one that moves with each account's today.
 *
 * @param date the date as it was written; null if the day is counted back from today
 * @param instant present if a time with an offset was written
 */
public record DayBound(@Nullable LocalDate date, @Nullable Instant instant, Period beforeToday) {
  /** The zones in which a day begins first and last. */
  private static final List<ZoneId> FARTHEST_ZONES =
      List.of(ZoneOffset.ofHours(14), ZoneOffset.ofHours(-12));

  public boolean isRelative() {
    return date == null;
  }

  /** The day that is meant for an account; of an instant, the local day that holds it. */
  public LocalDate in(ZoneId accountZone, Instant now) {
    return instant == null ? named(accountZone, now) : LocalDate.ofInstant(instant, accountZone);
  }

  /** Whether it is the earlier day, wherever the account is. */
  public boolean isBefore(DayBound other, Instant now) {
    // Offsets can put the later instant on the earlier written date.
    return FARTHEST_ZONES.stream().allMatch(z -> named(z, now).isBefore(other.named(z, now)))
        && (instant == null || other.instant == null || instant.isBefore(other.instant));
  }

  private LocalDate named(ZoneId zone, Instant now) {
    return date == null ? LocalDate.ofInstant(now, zone).minus(beforeToday) : date;
  }
}
