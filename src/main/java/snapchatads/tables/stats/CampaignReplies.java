package snapchatads.tables.stats;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import snapchatads.api.SnapException;
import snapchatads.tables.Once;
import snapchatads.tables.Snapshot;

/**
 * An account's stats by campaign, kept for a while. Campaign rows, account sums and the search for
 * campaigns that delivered all need them, and a reply with more metrics serves one with fewer.
 */
final class CampaignReplies {
  private static final int KEPT = 256;
  private static final Cleaner CLEANER = Cleaner.create();

  private record Reply(StatsQuery query, Once<List<StatsPage>> pages) {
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

  private final Snapshot snapshot;
  private final Deque<Reply> recent = new ArrayDeque<>();

  private CampaignReplies(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** Hands on the rows with the wanted ones of the query's metrics. */
  static void read(Snapshot snapshot, StatsQuery query, List<Metric> wanted, StatsRow.Sink sink)
      throws SnapException, InterruptedException {
    CampaignReplies replies =
        snapshot.once(
            CampaignReplies.class, CampaignReplies.class, () -> new CampaignReplies(snapshot));
    Reply reply = replies.replyFor(query);
    List<StatsPage> pages = reply.pages().get(() -> replies.fetch(reply.query()));
    try {
      Delivery delivery = new Delivery(wanted, sink);
      for (StatsPage page : pages) {
        delivery.deliver(page);
      }
    } finally {
      Reference.reachabilityFence(pages);
    }
  }

  private synchronized Reply replyFor(StatsQuery query) {
    Reply reply =
        recent.stream()
            .filter(kept -> kept.answers(query))
            .findFirst()
            .orElseGet(() -> new Reply(query, new Once<>()));
    recent.removeIf(kept -> kept.pages() == reply.pages());
    recent.addFirst(reply);
    if (recent.size() > KEPT) {
      recent.removeLast();
    }
    return reply;
  }

  private List<StatsPage> fetch(StatsQuery query) throws SnapException, InterruptedException {
    List<StatsPage> pages = new ArrayList<>();
    new Breakdown(snapshot).read(query, pages::add);
    // A reply may be dropped here while a slow scan still reads it.
    List<StatsPage> shared = new ArrayList<>(pages);
    CLEANER.register(shared, () -> pages.forEach(StatsPage::discard));
    return shared;
  }
}
