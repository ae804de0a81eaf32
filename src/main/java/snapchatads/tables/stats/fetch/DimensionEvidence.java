package snapchatads.tables.stats.fetch;

import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.tables.accounts.EntityNames;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.Dimension;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;

/**
 * What a split by a dimension should hold. Its rows are estimates that need not add up, and Snap
 * may rightly have none, so a plain read has to tell.
 *
 * @param days those on which there should be rows, or for which even the plain read is in doubt
 * @param ids the entities that had numbers
 */
record DimensionEvidence(Set<LocalDate> days, Set<String> ids) {
  private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
  private static final LocalDate REGIONS_BEYOND_US = LocalDate.of(2026, 8, 1);
  private static final long LEAST_IMPRESSIONS_A_DAY = 30;

  /** So many are taken to hold a day of 30, over however long a time. */
  private static final long LEAST_IMPRESSIONS_IN_ALL = 1000;

  private static final int DAYS_UNTIL_LIFETIME = 3;

  static DimensionEvidence of(ReadCache snapshot, StatsQuery query)
      throws SnapException, InterruptedException {
    DimensionEvidence evidence = new DimensionEvidence(new HashSet<>(), new HashSet<>());
    ReportDefinition report = query.report();
    boolean daily = query.isTimeseries();
    DayRange days = query.days().from(FIRST_DAY);
    if (report.granularity() == Granularity.LIFETIME) {
      days = days.through(days.last().minusDays(DAYS_UNTIL_LIFETIME));
    }
    boolean products = report.dimension() == Dimension.PRODUCT_TOPK;
    Set<String> dynamic =
        products ? EntityNames.of(snapshot, query.account(), Level.AD).dynamicIds() : Set.of();
    boolean usOnly =
        (report.dimension() == Dimension.REGION || report.dimension() == Dimension.DMA)
            && days.first().isBefore(REGIONS_BEYOND_US);
    if (days.isEmpty()) {
      return evidence;
    }
    long least =
        Math.min(LEAST_IMPRESSIONS_A_DAY * (daily ? 1 : days.count()), LEAST_IMPRESSIONS_IN_ALL);
    StatsQuery plain =
        query
            .during(days)
            .omittingEmpty(true)
            .asking(
                products ? Level.AD : report.level(),
                daily ? Granularity.DAY : Granularity.TOTAL,
                usOnly ? Dimension.COUNTRY : null,
                List.of(MetricCatalog.IMPRESSIONS));
    UnaryOperator<LocalDate> bucket = day -> daily ? day : query.days().last();
    EntityNames entities = EntityNames.of(snapshot, query.account(), plain.report().level());
    try (ConfirmedRead read = ConfirmedRead.of(snapshot, plain)) {
      if (!products || !dynamic.isEmpty()) {
        days.dates()
            .filter(read.unconfirmedDays()::contains)
            .map(bucket)
            .forEach(evidence.days::add);
      }
      read.replay(
          List.of(MetricCatalog.IMPRESSIONS),
          row -> {
            evidence.ids.add(products ? owner(entities, row.id(), report.level()) : row.id());
            if (row.count(0) >= least
                && (!products || dynamic.contains(row.id()))
                && (!usOnly || row.dimension().get(0).equalsIgnoreCase("us"))) {
              evidence.days.add(bucket.apply(row.day()));
            }
          });
    }
    return evidence;
  }

  /** The entity of the wanted level that holds an ad. */
  private static String owner(EntityNames ads, String id, Level wanted) {
    String above = wanted == Level.CAMPAIGN ? ads.find(id).campaignId() : ads.find(id).adSquadId();
    return wanted == Level.AD || above == null ? id : above;
  }
}
