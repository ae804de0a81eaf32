package snapchatads.tables.stats.fetch;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import snapchatads.api.error.SnapException;
import snapchatads.tables.Scan;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/**
 * Reads one account's stats for one window, and warns of what is in doubt about them.
 *
 * @param query whose parent is the account
 */
public record WindowReader(Scan scan, StatsQuery query, StatsRow.Sink sink) {

  /** Reads at least the rows under {@code parents}, or all rows if there are none. */
  public void read(List<StatsQuery.StatsOwner> parents) throws SnapException, InterruptedException {
    ReadCache snapshot = scan.snapshot();
    ActivityProbe probe = new ActivityProbe(snapshot, query);
    if (probe.isInIdleQuarters()) {
      return;
    }
    SpendWitness.learnBounds(snapshot, query);
    boolean byParents = !parents.isEmpty() && !query.report().level().isShownByAds();
    if (byParents ? tryEach(parents) : probe.isAsleep()) {
      return;
    }
    switch (query.report().level()) {
      case AD_ACCOUNT -> new AccountSums(snapshot, query).read(sink).report(scan, query);
      case CAMPAIGN ->
          CampaignStatsCache.use(
              snapshot, query, StatsPager.Effort.FULL, read -> deliver(read, query));
      case CREATIVE, MEDIA -> {
        try (CreativeRead read = new CreativeRead(snapshot, query)) {
          read.read(
              parents.stream().map(StatsQuery.StatsOwner::id).collect(Collectors.toSet()),
              scan,
              sink);
        }
      }
      case AD_SQUAD, AD -> {
        try (ConfirmedRead read = ConfirmedRead.of(snapshot, query)) {
          deliver(read, query);
        }
      }
    }
  }

  /** Returns false if Snap has no stats path for one of them, as may be so after its deletion. */
  private boolean tryEach(List<StatsQuery.StatsOwner> parents)
      throws SnapException, InterruptedException {
    List<ConfirmedRead> reads = new ArrayList<>();
    try {
      for (StatsQuery.StatsOwner parent : parents) {
        try {
          reads.add(ConfirmedRead.of(scan.snapshot(), query.under(parent)));
        } catch (SnapException e) {
          StatsPager.tolerateOnly(SnapException.ErrorKind.NOT_FOUND, e);
          return false;
        }
      }
      for (int i = 0; i < reads.size(); i++) {
        deliver(reads.get(i), query.under(parents.get(i)));
      }
      return true;
    } finally {
      reads.forEach(ConfirmedRead::close);
    }
  }

  private Doubts deliver(ConfirmedRead read, StatsQuery asked)
      throws SnapException, InterruptedException {
    Doubts doubts = Doubts.about(read, asked.report().metrics());
    doubts.report(scan, asked);
    read.replay(asked.report().metrics(), sink);
    return doubts;
  }
}
