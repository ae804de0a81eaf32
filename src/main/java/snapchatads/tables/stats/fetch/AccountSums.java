package snapchatads.tables.stats.fetch;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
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

  private final Doubts doubts;
  private final Set<LocalDate> unconfirmed = new HashSet<>();
  private final List<StatsRow> own = new ArrayList<>();
  private final Map<BucketKey, StatsRow> sums = new LinkedHashMap<>();
  private List<Metric> refused = List.of();

  AccountSums(ReadCache snapshot, StatsQuery query) {
    this.snapshot = snapshot;
    this.query = query;
    this.metrics = query.report().metrics();
    // A dimension comes only with a breakdown, its spend too.
    this.spend = query.report().dimension() == null ? metrics.indexOf(MetricCatalog.SPEND) : -1;
    this.doubts = new Doubts(metrics);
  }

  Doubts read(StatsRow.Sink sink) throws SnapException, InterruptedException {
    boolean hourly = query.report().granularity() == Granularity.HOUR;
    boolean summed = spend < 0 || metrics.size() > 1;
    if (summed) {
      CampaignStatsCache.use(snapshot, campaignQuery(), read -> addCampaigns(read, !hourly));
    } else if (!hourly) {
      own.addAll(new SpendWitness(snapshot, query, false).read());
    }
    if (spend >= 0 && hourly) {
      try (ConfirmedRead hours = ConfirmedRead.of(snapshot, query.withMetrics(SPEND))) {
        doubts.addDifferences(hours);
        unconfirmed.addAll(hours.unconfirmedDays());
        hours.replay(SPEND, own::add);
      }
    }
    Map<BucketTime, Long> ownSpend = new HashMap<>();
    for (StatsRow row : own) {
      ownSpend.put(row.time(), row.count(0));
      sums.computeIfAbsent(key(row), unused -> accountRow(row, zeros()));
    }
    for (StatsRow row : sums.values()) {
      boolean oneSided = false;
      if (spend >= 0) {
        long snaps = ownSpend.getOrDefault(row.time(), 0L);
        oneSided = summed && (snaps == 0) != (row.count(spend) == 0);
        row.values()[spend] = snaps;
      }
      if (!unconfirmed.contains(row.day()) || !(oneSided || row.isEmpty())) {
        sink.add(row);
      }
    }
    return doubts;
  }

  /** With every usual metric, it is the campaign stream's query, whichever of them asks first. */
  private StatsQuery campaignQuery() {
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

  private void addCampaigns(ConfirmedRead campaigns, boolean withWitness)
      throws SnapException, InterruptedException {
    doubts.add(campaigns);
    unconfirmed.addAll(campaigns.unconfirmedDays());
    refused = campaigns.refused(metrics);
    if (spend >= 0 && withWitness) {
      own.addAll(campaigns.witness());
    }
    campaigns.replay(
        metrics,
        row ->
            sums.computeIfAbsent(key(row), unused -> accountRow(row, new Object[metrics.size()]))
                .addCounts(row));
  }

  private @Nullable Object[] zeros() {
    return metrics.stream()
        .<@Nullable Object>map(metric -> refused.contains(metric) ? null : 0L)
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
