package snapchatads.tables.stats.fetch;

import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import snapchatads.api.error.SnapException;
import snapchatads.tables.accounts.EntityNames;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.merge.PageSet;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsQuery.StatsOwner;

/** The ways to a query's pages: from its parent at once, or campaign by campaign. */
record BreakdownRoutes(ReadCache snapshot, StatsPager pager, StatsQuery query) {
  /** Up to this many pages, looking for a shorter way is not worth its requests. */
  private static final int FEW_PAGES = 4;

  // Snap documents no breakdown by ad squad on an account, yet clients use one.
  private static final ReadCache.Slot<AtomicBoolean> SQUADS_NEED_CAMPAIGNS =
      new ReadCache.Slot<>(AtomicBoolean::new);

  /** By the way that takes the fewest requests, of those that Snap answers. */
  PageSet shortest() throws SnapException, InterruptedException {
    if (!isOfAccount(Level.AD_SQUAD)) {
      return isOfAccount(Level.AD) ? belowCampaigns() : pager.read(query);
    }
    if (!needsCampaigns()) {
      try {
        PageSet pages = belowCampaigns();
        if (!pages.listedIds().isEmpty() || entities(Level.AD_SQUAD).size() == 0) {
          return pages;
        }
      } catch (SnapException e) {
        StatsPager.tolerateOnly(SnapException.ErrorKind.REFUSED, e);
      }
    }
    PageSet pages = documented();
    // Only now is it plain that the breakdown was at fault, not the account or the settings.
    if (!pages.listedIds().isEmpty()) {
      preferDocumented();
    }
    return pages;
  }

  /** By a way that Snap documents. */
  PageSet documented() throws SnapException, InterruptedException {
    if (!isOfAccount(Level.AD_SQUAD)) {
      return shortest();
    }
    Optional<Set<String>> active = activeCampaigns();
    PageSet pages = PageSet.NONE;
    for (String id : active.isPresent() ? active.get() : entities(Level.CAMPAIGN).ids()) {
      Optional<PageSet> found = under(Level.CAMPAIGN, id);
      pages = pages.and(found.isPresent() ? found.get() : eachSquadOf(id));
    }
    return pages;
  }

  /** Takes each way that {@link #shortest} may, but for one campaign only. */
  PageSet sample() throws SnapException, InterruptedException {
    PageSet pages = PageSet.NONE;
    try {
      pages = pager.read(query);
    } catch (SnapException e) {
      if (e.kind() != SnapException.ErrorKind.REFUSED || !isOfAccount(Level.AD_SQUAD)) {
        throw e;
      }
      preferDocumented();
    }
    if (needsCampaigns() || isLongTail()) {
      EntityNames campaigns = entities(Level.CAMPAIGN);
      Optional<String> live =
          campaigns.ids().stream().filter(id -> !campaigns.deletedIds().contains(id)).findFirst();
      if (live.isPresent()) {
        pages = pages.and(under(Level.CAMPAIGN, live.get()).orElse(PageSet.NONE));
      }
    }
    return pages;
  }

  /** The requests of {@link #shortest} if every campaign delivered. */
  long mostRequests() throws SnapException, InterruptedException {
    return needsCampaigns() ? 1L + entities(Level.CAMPAIGN).size() : allPages();
  }

  private boolean needsCampaigns() {
    return isOfAccount(Level.AD_SQUAD) && snapshot.get(SQUADS_NEED_CAMPAIGNS).get();
  }

  /** Holds for the rest of the run. */
  void preferDocumented() {
    if (isOfAccount(Level.AD_SQUAD)) {
      snapshot.get(SQUADS_NEED_CAMPAIGNS).set(true);
    }
  }

  /** Empty if Snap has no stats path for the entity, as may be so after its deletion. */
  Optional<PageSet> under(Level level, String id) throws SnapException, InterruptedException {
    try {
      return Optional.of(pager.read(query.under(new StatsOwner(level, id))));
    } catch (SnapException e) {
      StatsPager.tolerateOnly(SnapException.ErrorKind.NOT_FOUND, e);
      return Optional.empty();
    }
  }

  /**
   * The entities under the query's parent that the pages do not list.
   *
   * @param live whether to count live ones. Deleted ones count unless the pages list one
   */
  Set<String> unlisted(PageSet pages, boolean live) throws SnapException, InterruptedException {
    EntityNames entities = entities(query.report().level());
    Set<String> listed = pages.listedIds();
    boolean deleted = Collections.disjoint(entities.deletedIds(), listed);
    StatsOwner parent = query.parent();
    return entities.ids().stream()
        .filter(id -> entities.deletedIds().contains(id) ? deleted : live)
        .filter(id -> !listed.contains(id) && entities.isUnder(id, parent.level(), parent.id()))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Takes out the ids whose campaigns are known to have no numbers in the query's days. */
  void dropIdle(Set<String> ids) throws SnapException, InterruptedException {
    if (isOfAccount(Level.AD_SQUAD) || isOfAccount(Level.AD)) {
      EntityNames entities = entities(query.report().level());
      new ActivityProbe(snapshot, query)
          .campaigns()
          .ifPresent(
              active ->
                  ids.removeIf(
                      id ->
                          active.stream()
                              .noneMatch(each -> entities.isUnder(id, Level.CAMPAIGN, each))));
    }
  }

  private PageSet eachSquadOf(String campaignId) throws SnapException, InterruptedException {
    EntityNames squads = entities(Level.AD_SQUAD);
    PageSet pages = PageSet.NONE;
    for (String id : squads.ids()) {
      if (squads.isUnder(id, Level.CAMPAIGN, campaignId)) {
        pages = pages.and(under(Level.AD_SQUAD, id).orElse(PageSet.NONE));
      }
    }
    return pages;
  }

  // Idle entities fill pages too, so in a large account it can pay to ask campaign by campaign.
  private PageSet belowCampaigns() throws SnapException, InterruptedException {
    if (!isLongTail()) {
      return pager.read(query);
    }
    EntityNames entities = entities(query.report().level());
    Optional<Set<String>> active = activeCampaigns();
    if (active.isEmpty()
        || active.get().stream().mapToLong(id -> pagesFor(entities.countIn(id))).sum()
            >= allPages()) {
      return pager.read(query);
    }
    PageSet pages = PageSet.NONE;
    for (String id : active.get()) {
      Optional<PageSet> found = under(Level.CAMPAIGN, id);
      if (found.isEmpty()) {
        return pager.read(query);
      }
      pages = pages.and(found.get());
    }
    return pages;
  }

  private boolean isLongTail() throws SnapException, InterruptedException {
    return allPages() > FEW_PAGES && allPages() > 2 * pagesFor(entities(Level.CAMPAIGN).size());
  }

  private long allPages() throws SnapException, InterruptedException {
    return pagesFor(entities(query.report().level()).size());
  }

  private Optional<Set<String>> activeCampaigns() throws SnapException, InterruptedException {
    return query.omitEmpty() ? new ActivityProbe(snapshot, query).campaigns() : Optional.empty();
  }

  private boolean isOfAccount(Level level) {
    return query.parent().level() == Level.AD_ACCOUNT && query.report().level() == level;
  }

  private long pagesFor(int entities) {
    return StatsPager.pagesFor(snapshot, entities);
  }

  private EntityNames entities(Level level) throws SnapException, InterruptedException {
    return EntityNames.of(snapshot, query.account(), level);
  }
}
