package snapchatads.tables.stats.fetch;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import snapchatads.api.error.SnapException;
import snapchatads.tables.accounts.EntityNames;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/** Reads one account's stats for one window, by the way that takes the fewest requests. */
public final class WindowReader {
  /** Up to this many pages, looking for a shorter way is not worth its requests. */
  private static final int FEW_PAGES = 4;

  private record SquadBreakdownRefused() {}

  private final ReadCache snapshot;
  private final StatsQuery query;
  private final StatsRow.Sink sink;
  private final StatsPager pager;
  private final PageDeduplicator delivery;

  /** The query's parent is the account. */
  public WindowReader(ReadCache snapshot, StatsQuery query, StatsRow.Sink sink) {
    this.snapshot = snapshot;
    this.query = query;
    this.sink = sink;
    this.pager = new StatsPager(snapshot);
    this.delivery = new PageDeduplicator(query.report().metrics(), sink);
  }

  /** Reads at least the rows under {@code parents}, or all rows if there are none. */
  public void read(List<StatsQuery.StatsOwner> parents) throws SnapException, InterruptedException {
    if (new ActivityProbe(snapshot, query).isIdle() || (!parents.isEmpty() && tryEach(parents))) {
      return;
    }
    switch (query.report().level()) {
      case AD_ACCOUNT -> new AccountSums(snapshot, query).read(sink);
      case CAMPAIGN -> CampaignStatsCache.read(snapshot, query, query.report().metrics(), sink);
      case AD_SQUAD -> readSquads();
      case AD -> readBelowCampaigns();
    }
  }

  // Snap documents no breakdown by ad squad on an account, yet clients use one.
  private void readSquads() throws SnapException, InterruptedException {
    AtomicBoolean refused =
        snapshot.once(new SquadBreakdownRefused(), AtomicBoolean.class, AtomicBoolean::new);
    if (!refused.get()) {
      try {
        readBelowCampaigns();
        return;
      } catch (SnapException e) {
        if (e.kind() != SnapException.ErrorKind.REFUSED) {
          throw e;
        }
      }
    }
    Optional<Set<String>> active = new ActivityProbe(snapshot, query).campaigns();
    for (StatsQuery.StatsOwner campaign :
        campaigns(active.isPresent() ? active.get() : lineage(Level.CAMPAIGN).ids())) {
      readCampaignsSquads(campaign);
      // Only now is it plain that the breakdown was at fault, not the account or a metric.
      refused.set(true);
    }
  }

  private void readCampaignsSquads(StatsQuery.StatsOwner campaign)
      throws SnapException, InterruptedException {
    try {
      readPages(query.under(campaign));
    } catch (SnapException e) {
      if (e.kind() != SnapException.ErrorKind.NOT_FOUND) {
        throw e;
      }
      // A deleted campaign may have lost its own path.
      EntityNames squads = lineage(Level.AD_SQUAD);
      for (String id : squads.ids()) {
        if (squads.isUnder(id, Level.CAMPAIGN, campaign.id())) {
          readPages(query.under(new StatsQuery.StatsOwner(Level.AD_SQUAD, id)));
        }
      }
    }
  }

  // Idle entities fill pages too, so in a large account it can pay to ask campaign by campaign.
  private void readBelowCampaigns() throws SnapException, InterruptedException {
    EntityNames entities = lineage(query.report().level());
    long allPages = pagesFor(entities.size());
    if (allPages > FEW_PAGES && allPages > 2 * pagesFor(lineage(Level.CAMPAIGN).size())) {
      Optional<Set<String>> active = new ActivityProbe(snapshot, query).campaigns();
      if (active.isPresent()
          && active.get().stream().mapToLong(id -> pagesFor(entities.countIn(id))).sum() < allPages
          && tryEach(campaigns(active.get()))) {
        return;
      }
    }
    readPages(query);
  }

  /** Returns false if Snap has no stats path for one of them, as may be so after its deletion. */
  private boolean tryEach(List<StatsQuery.StatsOwner> parents)
      throws SnapException, InterruptedException {
    try {
      for (StatsQuery.StatsOwner parent : parents) {
        readPages(query.under(parent));
      }
      return true;
    } catch (SnapException e) {
      if (e.kind() != SnapException.ErrorKind.NOT_FOUND) {
        throw e;
      }
      return false;
    }
  }

  private void readPages(StatsQuery asked) throws SnapException, InterruptedException {
    new DeletedEntityFallback(snapshot)
        .read(
            asked,
            page -> {
              try {
                delivery.deliver(page);
              } finally {
                page.discard();
              }
            });
  }

  private long pagesFor(int entities) {
    return Math.max(1, (entities + pager.entitiesPerPage() - 1L) / pager.entitiesPerPage());
  }

  private EntityNames lineage(Level level) throws SnapException, InterruptedException {
    return EntityNames.of(snapshot, query.account(), level);
  }

  private static List<StatsQuery.StatsOwner> campaigns(Collection<String> ids) {
    return ids.stream().map(id -> new StatsQuery.StatsOwner(Level.CAMPAIGN, id)).toList();
  }
}
