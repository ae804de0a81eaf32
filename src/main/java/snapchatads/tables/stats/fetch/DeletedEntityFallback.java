package snapchatads.tables.stats.fetch;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.Granularity;
import snapchatads.tables.accounts.EntityNames;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.StatsQuery;

/**
 * The pages of a query, deleted entities included. Snap does not say whether a breakdown holds
 * those. So this finds out, once for each level, and if it does not, asks for them one by one.
 */
final class DeletedEntityFallback {
  private record HoldsDeleted(Level parent, Level level) {}

  private final ReadCache snapshot;
  private final StatsPager pager;

  DeletedEntityFallback(ReadCache snapshot) {
    this.snapshot = snapshot;
    this.pager = new StatsPager(snapshot);
  }

  void read(StatsQuery query, StatsPager.PageSink pages)
      throws SnapException, InterruptedException {
    Set<String> seen = new TreeSet<>();
    pager.read(
        query,
        page -> {
          seen.addAll(page.ids());
          pages.take(page);
        });
    if (!query.isBrokenDown()) {
      return;
    }
    Level level = query.report().level();
    List<String> deleted = deletedUnder(query);
    if (deleted.isEmpty()
        || snapshot.once(
            new HoldsDeleted(query.parent().level(), level),
            Boolean.class,
            () -> deleted.stream().anyMatch(seen::contains) || listsAnyOf(query, deleted))) {
      return;
    }
    for (String id : deleted) {
      try {
        pager.read(query.under(new StatsQuery.StatsOwner(level, id)), pages);
      } catch (SnapException e) {
        // Then Snap has its numbers nowhere, and only the reconciliation can miss them.
        if (e.kind() != SnapException.ErrorKind.NOT_FOUND) {
          throw e;
        }
      }
    }
  }

  private List<String> deletedUnder(StatsQuery query) throws SnapException, InterruptedException {
    EntityNames lineage = EntityNames.of(snapshot, query.account(), query.report().level());
    StatsQuery.StatsOwner parent = query.parent();
    return lineage.deletedIds().stream()
        .filter(id -> lineage.isUnder(id, parent.level(), parent.id()))
        .toList();
  }

  /** With empty rows, a breakdown lists every entity that it knows. */
  private boolean listsAnyOf(StatsQuery query, List<String> ids)
      throws SnapException, InterruptedException {
    Set<String> listed = new TreeSet<>();
    pager.read(
        query
            .asking(
                query.report().level(), Granularity.TOTAL, null, List.of(MetricCatalog.IMPRESSIONS))
            .during(query.days().from(query.days().last()))
            .withEmptyRows(),
        page -> {
          listed.addAll(page.ids());
          page.discard();
        });
    return ids.stream().anyMatch(listed::contains);
  }
}
