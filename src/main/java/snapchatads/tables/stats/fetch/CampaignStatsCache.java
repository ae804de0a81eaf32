package snapchatads.tables.stats.fetch;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import snapchatads.api.error.SnapException;
import snapchatads.tables.cache.Memo;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;
import snapchatads.tables.stats.parse.StatsPage;

/**
 * An account's stats by campaign, kept for a while. Campaign rows, account sums and the search for
 * campaigns that delivered all need them, and a reply with more metrics serves one with fewer.
 */
final class CampaignStatsCache {
  private static final int KEPT = 256;
  private static final Cleaner CLEANER = Cleaner.create();

  private record CachedStats(StatsQuery query, Memo<List<StatsPage>> pages) {
    boolean answers(StatsQuery other) {
      return query.accountId().equals(other.accountId())
          && query.days().equals(other.days())
          && query.omitEmpty() == other.omitEmpty()
          && query.report().granularity() == other.report().granularity()
          && query.report().dimension() == other.report().dimension()
          && query.report().attribution().equals(other.report().attribution())
          && query.report().metrics().containsAll(other.report().metrics());
    }
  }

  private final ReadCache snapshot;
  private final Deque<CachedStats> recent = new ArrayDeque<>();

  private CampaignStatsCache(ReadCache snapshot) {
    this.snapshot = snapshot;
  }

  /** Hands on the rows with the wanted ones of the query's metrics. */
  static void read(ReadCache snapshot, StatsQuery query, List<Metric> wanted, StatsRow.Sink sink)
      throws SnapException, InterruptedException {
    CampaignStatsCache replies =
        snapshot.once(
            CampaignStatsCache.class,
            CampaignStatsCache.class,
            () -> new CampaignStatsCache(snapshot));
    CachedStats reply = replies.replyFor(query);
    List<StatsPage> pages = reply.pages().get(() -> replies.fetch(reply.query()));
    try {
      PageDeduplicator delivery = new PageDeduplicator(wanted, sink);
      for (StatsPage page : pages) {
        delivery.deliver(page);
      }
    } finally {
      Reference.reachabilityFence(pages);
    }
  }

  private synchronized CachedStats replyFor(StatsQuery query) {
    CachedStats reply =
        recent.stream()
            .filter(kept -> kept.answers(query))
            .findFirst()
            .orElseGet(() -> new CachedStats(query, new Memo<>()));
    recent.removeIf(kept -> kept.pages() == reply.pages());
    recent.addFirst(reply);
    if (recent.size() > KEPT) {
      recent.removeLast();
    }
    return reply;
  }

  private List<StatsPage> fetch(StatsQuery query) throws SnapException, InterruptedException {
    List<StatsPage> pages = new ArrayList<>();
    new DeletedEntityFallback(snapshot).read(query, pages::add);
    // A reply may be dropped here while a slow scan still reads it.
    List<StatsPage> shared = new ArrayList<>(pages);
    CLEANER.register(shared, () -> pages.forEach(StatsPage::discard));
    return shared;
  }
}
