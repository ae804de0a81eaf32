package snapchatads.tables.stats.fetch;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.Granularity;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/**
 * An account's rows. Spend is Snap's own figure, so that lower levels can be checked against it.
 * Snap has nothing else for an account, so all other metrics are sums over its campaigns.
 */
final class AccountSums {
  private record BucketKey(Instant start, List<String> dimension) {}

  private final ReadCache snapshot;
  private final StatsQuery query;
  private final List<Metric> metrics;
  private final Map<BucketKey, StatsRow> rows = new LinkedHashMap<>();

  AccountSums(ReadCache snapshot, StatsQuery query) {
    this.snapshot = snapshot;
    this.query = query;
    this.metrics = query.report().metrics();
  }

  void read(StatsRow.Sink sink) throws SnapException, InterruptedException {
    ReportDefinition report = query.report();
    // A dimension comes only with a breakdown, its spend too.
    int spend = report.dimension() == null ? metrics.indexOf(MetricCatalog.SPEND) : -1;
    Map<BucketKey, StatsRow> own = spend < 0 ? Map.of() : ownSpend();
    if (spend < 0 || metrics.size() > 1) {
      CampaignStatsCache.read(snapshot, campaignQuery(), metrics, this::add);
    }
    own.forEach((key, row) -> rows.putIfAbsent(key, accountRow(row, StatsRow.zeros(metrics))));
    for (StatsRow row : rows.values()) {
      if (spend >= 0) {
        StatsRow snaps = own.get(key(row));
        row.values()[spend] = snaps == null ? (Object) 0L : snaps.values()[0];
      }
      sink.add(row);
    }
  }

  /** With every usual metric, it is the campaign stream's query, whichever of them asks first. */
  private StatsQuery campaignQuery() {
    ReportDefinition report = query.report();
    StatsQuery sums =
        query.asking(Level.CAMPAIGN, report.granularity(), report.dimension(), metrics);
    List<Metric> usual = sums.report().withDefaultMetrics(metrics).metrics();
    return usual.stream().filter(Metric::summable).toList().equals(metrics)
        ? sums.asking(Level.CAMPAIGN, report.granularity(), report.dimension(), usual)
        : sums;
  }

  private Map<BucketKey, StatsRow> ownSpend() throws SnapException, InterruptedException {
    Map<BucketKey, StatsRow> own = new LinkedHashMap<>();
    if (query.report().granularity() == Granularity.DAY) {
      AccountSpend.days(snapshot, query).forEach(row -> own.put(key(row), row));
      return own;
    }
    List<Metric> spend = List.of(MetricCatalog.SPEND);
    new StatsPager(snapshot)
        .read(
            query.asking(Level.AD_ACCOUNT, query.report().granularity(), null, spend),
            page -> {
              page.replay(spend, row -> own.put(key(row), row));
              page.discard();
            });
    return own;
  }

  private void add(StatsRow campaign) {
    @Nullable Object[] sums =
        rows.computeIfAbsent(
                key(campaign), unused -> accountRow(campaign, new Object[metrics.size()]))
            .values();
    for (int i = 0; i < sums.length; i++) {
      if (campaign.values()[i] instanceof Long part) {
        sums[i] = sums[i] instanceof Long sum ? Math.addExact(sum, part) : part;
      }
    }
  }

  private StatsRow accountRow(StatsRow like, @Nullable Object[] values) {
    return new StatsRow(
        query.accountId(), like.start(), like.dimension(), values, like.finalUntil());
  }

  private static BucketKey key(StatsRow row) {
    return new BucketKey(row.start(), row.dimension());
  }
}
