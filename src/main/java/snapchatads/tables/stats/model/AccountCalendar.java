package snapchatads.tables.stats.model;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import snapchatads.tables.cache.ReadCache;

/**
 * When an account's days begin. Java's zone data may be older than Snap's, so a midnight that Snap
 * has written counts for more than the one that Java works out.
 */
public final class AccountCalendar {
  private static final ReadCache.Slot<Map<String, AccountCalendar>> BY_ACCOUNT =
      new ReadCache.Slot<>(ConcurrentHashMap::new);
  private static final Duration LARGEST_CORRECTION = Duration.ofHours(2);
  private static final Duration UNTIL_FINAL = Duration.ofDays(2);

  private final ZoneId zone;
  private final Instant now;
  private final Map<LocalDate, Instant> corrections = new ConcurrentHashMap<>();

  private AccountCalendar(ZoneId zone, Instant now) {
    this.zone = zone;
    this.now = now;
  }

  public static AccountCalendar of(ReadCache snapshot, StatsQuery query) {
    return snapshot
        .get(BY_ACCOUNT)
        .computeIfAbsent(
            query.accountId(), unused -> new AccountCalendar(query.days().zone(), snapshot.now()));
  }

  /** Takes note of the edge of a daily bucket, if it is written as a local midnight. */
  public void learn(OffsetDateTime edge) {
    Duration error =
        Duration.between(edge.toLocalDate().atStartOfDay(zone).toInstant(), edge.toInstant());
    if (edge.toLocalTime().equals(LocalTime.MIDNIGHT)
        && !error.isZero()
        && error.abs().compareTo(LARGEST_CORRECTION) <= 0) {
      corrections.put(edge.toLocalDate(), edge.toInstant());
    }
  }

  public Instant startOf(LocalDate day) {
    Instant corrected = corrections.get(day);
    return corrected != null ? corrected : day.atStartOfDay(zone).toInstant();
  }

  public Instant endOf(LocalDate day) {
    return startOf(day.plusDays(1));
  }

  public LocalDate dayOf(Instant instant) {
    LocalDate day = LocalDate.ofInstant(instant, zone);
    if (instant.isBefore(startOf(day))) {
      return day.minusDays(1);
    }
    return instant.isBefore(endOf(day)) ? day : day.plusDays(1);
  }

  public Instant start(StatsQuery query) {
    return startOf(query.days().first());
  }

  /** An hourly query stops with the hour that has begun. */
  public Instant end(StatsQuery query) {
    return query.days().requestEnd(query.report().granularity(), endOf(query.days().last()), now);
  }

  /**
   * Whether Snap has finalized a row that ends at this instant. Snap's time for conversions comes
   * only when one is asked for; using it would make the answer depend on the columns selected.
   */
  public boolean isFinal(StatsRow row, Instant end) {
    Instant finalUntil = row.finalUntil();
    return finalUntil == null
        ? !endOf(row.day()).plus(UNTIL_FINAL).isAfter(now)
        : !end.isAfter(finalUntil);
  }
}
