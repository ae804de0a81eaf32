package snapchatads.tables.stats.model;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.accounts.Account;
import snapchatads.api.request.Request;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.config.Settings;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;

/**
 * One question to Snap's stats endpoint.
 *
 * @param report what the rows are: their level, granularity, dimension, attribution and metrics
 * @param parent whose stats are asked for. Where it is above the report's level, they are broken
 *     down
 * @param days ignored for lifetime stats. For a week or month, its days up to today
 */
public record StatsQuery(
    ReportDefinition report, Account account, StatsOwner parent, DayRange days, boolean omitEmpty) {
  private static final LocalDate FIRST_DAY_OF_TOTAL_REACH = LocalDate.of(2021, 1, 1);

  /** An entity with a stats path of its own. */
  public record StatsOwner(Level level, String id) {}

  /** For the whole account, by the settings. */
  public static StatsQuery of(
      ReportDefinition report, ReadCache snapshot, Account account, DayRange days) {
    StatsOwner parent = new StatsOwner(Level.AD_ACCOUNT, account.id());
    return new StatsQuery(report, account, parent, days, snapshot.config().get(Settings.OMIT_EMPTY))
        .withoutEarlyReach();
  }

  public String accountId() {
    return account.id();
  }

  public StatsQuery omittingEmpty(boolean omit) {
    return new StatsQuery(report, account, parent, days, omit);
  }

  public StatsQuery withMetrics(List<Metric> metrics) {
    return new StatsQuery(report.withMetrics(metrics), account, parent, days, omitEmpty);
  }

  /** Rows are held against other figures by their spend, whether or not it is wanted. */
  public StatsQuery withSpend() {
    return withMetrics(
        Stream.concat(report.metrics().stream(), Stream.of(MetricCatalog.SPEND)).toList());
  }

  /** Snap has no reach for an early period. That is no refusal which a user could cure. */
  private StatsQuery withoutEarlyReach() {
    boolean early =
        report.granularity().isPeriod() && days.first().isBefore(FIRST_DAY_OF_TOTAL_REACH);
    return withMetrics(
        report.metrics().stream()
            .filter(metric -> !early || metric.kind() != Metric.MetricKind.REACH)
            .toList());
  }

  public StatsQuery under(StatsOwner other) {
    return new StatsQuery(report, account, other, days, omitEmpty);
  }

  public StatsQuery during(DayRange other) {
    return new StatsQuery(report, account, parent, other, omitEmpty);
  }

  /** The same account, days and attribution, for other rows. */
  public StatsQuery asking(
      Level level, Granularity granularity, @Nullable Dimension dimension, List<Metric> metrics) {
    ReportDefinition other =
        new ReportDefinition(
            report.name(), level, granularity, dimension, report.attribution(), List.of());
    return new StatsQuery(other.withMetrics(metrics), account, parent, days, omitEmpty);
  }

  /** Whether Snap answers with hours or days, not with one total for all the days. */
  public boolean isTimeseries() {
    return report.granularity().atSnap().isSeries();
  }

  public boolean isBrokenDown() {
    return parent.level() != report.level();
  }

  public Request request(int entitiesPerPage, AccountCalendar calendar) {
    Granularity granularity = report.granularity().atSnap();
    String envelope =
        switch (granularity) {
          case HOUR, DAY -> "timeseries_stat";
          case WEEK, MONTH, TOTAL -> "total_stat";
          case LIFETIME -> "lifetime_stat";
        };
    Request request =
        Request.of(
                new Request.Purpose(report.name(), accountId()),
                List.of(parent.level().pathSegment(), parent.id(), "stats"),
                envelope + "s",
                envelope)
            .with("granularity", granularity.name())
            .with("fields", fields());
    // An account has only spend, which is the witness of all else and so is asked for plainly.
    if (report.level() != Level.AD_ACCOUNT) {
      request =
          request
              .witnessed()
              .with("swipe_up_attribution_window", report.attribution().swipeUpWindow())
              .with("view_attribution_window", report.attribution().viewWindow())
              .with("action_report_time", report.attribution().actionReportTime())
              .with("omit_empty", Boolean.toString(omitEmpty));
    }
    if (granularity == Granularity.DAY) {
      // Without an offset these are Snap's midnights, even where Java's zone data is older.
      request =
          request
              .with("start_time", days.first() + "T00:00:00")
              .with("end_time", days.last().plusDays(1) + "T00:00:00");
    } else if (granularity != Granularity.LIFETIME) {
      request =
          request
              .with("start_time", calendar.start(this).toString())
              .with("end_time", calendar.end(this).toString());
    }
    if (isBrokenDown()) {
      request =
          request
              .with("breakdown", report.level().breakdown())
              .with("limit", Integer.toString(entitiesPerPage));
    }
    Dimension dimension = report.dimension();
    if (dimension != null) {
      request = request.with("report_dimension", dimension.parameter());
    }
    if (report.metrics().stream().anyMatch(Metric::isSourceShare)) {
      request = request.with("conversion_source_types", "web,app,total");
    }
    return request;
  }

  private String fields() {
    return report.metrics().stream().map(Metric::field).distinct().collect(Collectors.joining(","));
  }
}
