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
  private WindowTrial() {}

  /**
   * Fails and warns of metrics as the read would.
   *
   * @param query whose parent is the account
   * @return for each kind, the requests that a window takes if all entities delivered. Queries
   *     share the requests of a kind that they both name
   */
  public static Map<String, Double> run(Scan scan, StatsQuery query)
      throws SnapException, InterruptedException {
    ReadCache snapshot = scan.snapshot();
    Map<String, Double> requests = new LinkedHashMap<>();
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
    try (StatsPager pager = new StatsPager(snapshot, StatsPager.Effort.SAMPLE)) {
      if (query.report().level() == Level.AD_ACCOUNT) {
        AccountSums sums = new AccountSums(snapshot, query);
        if (sums.needsOwnHours()) {
          pager.read(query.withMetrics(List.of(MetricCatalog.SPEND)));
          requests.put("own spend, " + granularity, 1.0);
        }
        rows = sums.campaignQuery();
      }
      new Doubts(sample(snapshot, pager, rows).refused(query.report().metrics()))
          .report(scan, query);
    }
    ReportDefinition report = rows.report();
    String kind =
        report.level() == Level.CAMPAIGN
            ? "by campaign, %s, %s, %s"
                .formatted(granularity, report.dimensionColumns(), report.attribution())
            : report.name();
    requests.put(kind, (double) mostRequests(snapshot, rows));
    return requests;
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

  private static PageSet sample(ReadCache snapshot, StatsPager pager, StatsQuery query)
      throws SnapException, InterruptedException {
    if (!query.report().level().isShownByAds()) {
      return new BreakdownRoutes(snapshot, pager, query).sample();
    }
    sample(snapshot, pager, CreativeRead.adQuery(query));
    try (CreativeRead read = new CreativeRead(snapshot, query)) {
      return read.sample();
    }
  }
}
