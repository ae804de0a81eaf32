package snapchatads.tables.stats.fetch;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.support.Parallel;
import snapchatads.tables.cache.Memo;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.StatsQuery;

/**
 * An account's stats by campaign, kept for a while. Campaign rows, account sums and probes need
 * them, and a read with more metrics serves one with fewer.
 */
final class CampaignStatsCache {
  private static final ReadCache.Slot<CampaignStatsCache> OF_RUN =
      new ReadCache.Slot<>(CampaignStatsCache::new);
  private static final int KEPT = 256;

  private static final class CachedStats {
    final StatsQuery query;
    final StatsPager.Effort effort;
    final Memo<ConfirmedRead> memo = new Memo<>();
    volatile @Nullable ConfirmedRead read;
    int users;

    CachedStats(StatsQuery query, StatsPager.Effort effort) {
      this.query = query;
      this.effort = effort;
    }

    boolean answers(StatsQuery other) {
      return RequestShape.of(query).equals(RequestShape.of(other))
          && query.days().equals(other.days())
          && query.omitEmpty() == other.omitEmpty()
          && query.report().attribution().equals(other.report().attribution())
          && query.report().metrics().containsAll(other.report().metrics());
    }
  }

  private final Deque<CachedStats> recent = new ArrayDeque<>();

  private CampaignStatsCache() {}

  /** The read stays open until its user returns. */
  static <T> T use(
      ReadCache snapshot,
      StatsQuery query,
      StatsPager.Effort effort,
      Parallel.ItemWork<ConfirmedRead, T, SnapException> user)
      throws SnapException, InterruptedException {
    CampaignStatsCache cache = snapshot.get(OF_RUN);
    CachedStats entry = cache.acquire(query, effort);
    try {
      ConfirmedRead read = entry.memo.get(() -> ConfirmedRead.of(snapshot, entry.query, effort));
      entry.read = read;
      return user.run(read);
    } finally {
      cache.release(entry);
    }
  }

  private synchronized CachedStats acquire(StatsQuery query, StatsPager.Effort effort) {
    CachedStats entry =
        recent.stream()
            .filter(kept -> kept.effort == effort && kept.answers(query))
            .findFirst()
            .orElseGet(() -> new CachedStats(query, effort));
    recent.remove(entry);
    recent.addFirst(entry);
    entry.users++;
    return entry;
  }

  private synchronized void release(CachedStats entry) {
    entry.users--;
    for (Iterator<CachedStats> oldest = recent.descendingIterator();
        recent.size() > KEPT && oldest.hasNext(); ) {
      CachedStats old = oldest.next();
      if (old.users == 0) {
        oldest.remove();
        Optional.ofNullable(old.read).ifPresent(ConfirmedRead::close);
      }
    }
  }
}
