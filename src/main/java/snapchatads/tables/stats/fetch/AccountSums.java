package snapchatads.tables.stats.fetch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DaySet;
import snapchatads.calendar.Granularity;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.BucketTime;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/**
 * An account's rows. Spend is Snap's own figure, held against the sum over its campaigns. Snap has
 * nothing else for an account, so all other metrics are such sums.
 */
final class AccountSums {
  private static final List<Metric> SPEND = List.of(MetricCatalog.SPEND);

  private record BucketKey(BucketTime time, List<String> dimension) {}

  private final ReadCache snapshot;
  private final StatsQuery query;
  private final List<Metric> metrics;

  /** Its place among the metrics, if it comes from Snap's own figure. */
  private final int spend;

  private final List<StatsRow> own = new ArrayList<>();
  private final Map<BucketKey, StatsRow> sums = new LinkedHashMap<>();
  private DaySet unconfirmed = DaySet.NONE;

  AccountSums(ReadCache snapshot, StatsQuery query) {
    this.snapshot = snapshot;
    this.query = query;
    this.metrics = query.report().metrics();
    // A dimension comes only with a breakdown, its spend too.
    this.spend = query.report().dimension() == null ? metrics.indexOf(MetricCatalog.SPEND) : -1;
  }

  /** At any other granularity, the account's spend is the witness itself. */
  boolean needsOwnHours() {
    return spend >= 0 && query.report().granularity() == Granularity.HOUR;
  }

  Doubts read(StatsRow.Sink sink) throws SnapException, InterruptedException {
    Doubts doubts =
        CampaignStatsCache.use(
            snapshot, campaignQuery(), StatsPager.Effort.FULL, this::addCampaigns);
    if (needsOwnHours()) {
      try (ConfirmedRead hours = ConfirmedRead.of(snapshot, query.withMetrics(SPEND))) {
        doubts.add(hours.differences());
        unconfirmed = unconfirmed.and(hours.unconfirmedDays());
        hours.replay(SPEND, own::add);
      }
    }
    Map<BucketTime, Long> ownSpend = new HashMap<>();
    for (StatsRow row : own) {
      ownSpend.put(row.time(), row.count(0));
      sums.computeIfAbsent(key(row), unused -> accountRow(row, zeros(doubts)));
    }
    for (StatsRow row : sums.values()) {
      boolean oneSided = false;
      if (spend >= 0) {
        long snaps = ownSpend.getOrDefault(row.time(), 0L);
        oneSided = (snaps == 0) != (row.count(spend) == 0);
        row.values()[spend] = snaps;
      }
      if (!unconfirmed.contains(row.day()) || !(oneSided || row.isEmpty())) {
        sink.add(row);
      }
    }
    return doubts;
  }

  /** With every usual metric, it is the campaign stream's query, whichever of them asks first. */
  StatsQuery campaignQuery() {
    ReportDefinition report = query.report();
    StatsQuery asked =
        query.asking(Level.CAMPAIGN, report.granularity(), report.dimension(), metrics);
    List<Metric> usual =
        asked
            .report()
            .withDefaultMetrics(metrics)
            .without(MetricCatalog.excluded(snapshot.config()))
            .metrics();
    return usual.stream().filter(Metric::summable).toList().equals(metrics)
        ? asked.withMetrics(usual)
        : asked;
  }

  private Doubts addCampaigns(ConfirmedRead campaigns) throws SnapException, InterruptedException {
    unconfirmed = campaigns.unconfirmedDays();
    if (spend >= 0 && !needsOwnHours()) {
      own.addAll(campaigns.witness());
    }
    campaigns.replay(
        metrics,
        row ->
            sums.computeIfAbsent(key(row), unused -> accountRow(row, new Object[metrics.size()]))
                .addCounts(row));
    return Doubts.about(campaigns, metrics);
  }

  private @Nullable Object[] zeros(Doubts doubts) {
    return metrics.stream()
        .<@Nullable Object>map(metric -> doubts.isRefused(metric) ? null : 0L)
        .toArray();
  }

  private StatsRow accountRow(StatsRow like, @Nullable Object[] values) {
    return new StatsRow(
        query.accountId(), like.time(), like.dimension(), values, like.finalUntil());
  }

  private static BucketKey key(StatsRow row) {
    return new BucketKey(row.time(), row.dimension());
  }
}
