package snapchatads.tables.stats.fetch;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.tables.Scan;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.merge.PageSet;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;

/** Sends each kind of request that reading a window would, once and at its smallest. */
public final class WindowTrial {
  private final ReadCache snapshot;
  private final StatsQuery query;
  private final Map<String, Double> requests = new LinkedHashMap<>();

  private WindowTrial(ReadCache snapshot, StatsQuery query) {
    this.snapshot = snapshot;
    this.query = query;
  }

  /**
   * Fails and warns of metrics as the read would.
   *
   * @param query whose parent is the account
   * @return for each kind, the requests that a window takes if all entities delivered. Queries
   *     share the requests of a kind that they both name
   */
  public static Map<String, Double> run(Scan scan, StatsQuery query)
      throws SnapException, InterruptedException {
    WindowTrial trial = new WindowTrial(scan.snapshot(), query);
    try (StatsPager pager = new StatsPager(scan.snapshot(), StatsPager.Effort.SAMPLE)) {
      new Doubts(trial.send(pager).refused(query.report().metrics())).report(scan, query);
    }
    return trial.requests;
  }

  /** The requests for a window's rows, if all entities delivered. It reads lists, and no stats. */
  public static long mostRequests(ReadCache snapshot, StatsQuery query)
      throws SnapException, InterruptedException {
    Level level = query.report().level();
    if (level.isShownByAds()) {
      return mostRequests(snapshot, CreativeRead.adQuery(query))
          + new CreativeLinks(snapshot, query.account(), level).all().size();
    }
    try (StatsPager pager = new StatsPager(snapshot, StatsPager.Effort.SAMPLE)) {
      return new BreakdownRoutes(snapshot, pager, query).mostRequests();
    }
  }

  private PageSet send(StatsPager pager) throws SnapException, InterruptedException {
    SpendWitness.learnBounds(snapshot, query);
    new SpendWitness(snapshot, query, StatsPager.Effort.FULL).read();
    Granularity granularity = query.report().granularity();
    // Periods share the requests for their days.
    double own =
        granularity.isPeriod()
            ? query.days().widened(granularity).count() / (double) DayRange.MOST_DAYS
            : 1;
    requests.put("own spend, " + (granularity.isSeries() ? Granularity.DAY : granularity), own);
    StatsQuery rows = query;
    if (query.report().level() == Level.AD_ACCOUNT) {
      AccountSums sums = new AccountSums(snapshot, query);
      if (sums.needsOwnHours()) {
        pager.read(query.withMetrics(List.of(MetricCatalog.SPEND)));
        requests.put("own spend, " + granularity, 1.0);
      }

      rows = sums.campaignQuery();
    }
    ReportDefinition report = rows.report();
    PageSet pages =
        report.level().isShownByAds()
            ? sampleCreative(pager)
            : new BreakdownRoutes(snapshot, pager, rows).sample();
    String kind =
        report.level() == Level.CAMPAIGN
            ? "by campaign, %s, %s, %s"
                .formatted(granularity, report.dimensionColumns(), report.attribution())
            : report.name();
    requests.put(kind, (double) mostRequests(snapshot, rows));
    return pages;
  }

  private PageSet sampleCreative(StatsPager pager) throws SnapException, InterruptedException {
    new BreakdownRoutes(snapshot, pager, CreativeRead.adQuery(query)).sample();
    try (CreativeRead read = new CreativeRead(snapshot, query)) {
      return read.sample();
    }
  }
}
