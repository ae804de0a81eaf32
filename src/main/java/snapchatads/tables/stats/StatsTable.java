package snapchatads.tables.stats;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.config.Settings;
import snapchatads.config.value.Attribution;
import snapchatads.tables.Column;
import snapchatads.tables.RequestCost;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.Table;
import snapchatads.tables.accounts.AccountResolver;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.stats.StatsColumns.Label;
import snapchatads.tables.stats.fetch.WindowTrial;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;

/** A report as a table. A scan of it has one part for each account and window. */
final class StatsTable implements Table {
  /** When a sync reads it. */
  enum Offer {
    BY_DEFAULT,
    BY_PATTERN,
    ON_REQUEST
  }

  private final ReportDefinition report;
  private final Offer offer;
  private final List<Column> columns;
  private final List<String> columnNames;

  StatsTable(ReportDefinition report, Offer offer) {
    this.report = report;
    this.offer = offer;
    this.columns = StatsColumns.of(report);
    this.columnNames = columns.stream().map(Column::name).toList();
  }

  ReportDefinition report() {
    return report;
  }

  @Override
  public String name() {
    return report.name();
  }

  @Override
  public String description() {
    String span =
        switch (report.granularity()) {
          case HOUR -> " for each hour";
          case DAY -> " for each day";
          case WEEK -> " for each week from Monday";
          case MONTH -> " for each month";
          case TOTAL -> " from start_date to end_date";
          case LIFETIME -> " over its lifetime, as far as Snap has finalized them";
        };
    String split = String.join(" and ", report.dimensionColumns()).replace('_', ' ');
    return "Each %s's numbers%s%s."
        .formatted(
            report.level().stem().replace('_', ' '), span, split.isEmpty() ? "" : ", by " + split);
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public TableScope scope() {
    return TableScope.AD_ACCOUNT;
  }

  @Override
  public String scopeColumn() {
    return Label.AD_ACCOUNT_ID.column();
  }

  @Override
  public Granularity granularity() {
    return report.granularity();
  }

  @Override
  public boolean selectedByDefault() {
    return offer == Offer.BY_DEFAULT;
  }

  @Override
  public Optional<RequestCost> onRequest() {
    return offer == Offer.ON_REQUEST ? Optional.of(this::mostRequests) : Optional.empty();
  }

  private double mostRequests(Scan scan, Account account)
      throws SnapException, InterruptedException {
    List<DayRange> windows = new StatsFilters(report, scan).windows(account);
    if (windows.isEmpty()) {
      return 0;
    }
    StatsQuery query = StatsSystemTable.query(report, scan, account, windows.get(0));
    return (double) windows.size() * WindowTrial.mostRequests(scan.snapshot(), query);
  }

  @Override
  public boolean isPartial() {
    return report.level().isShownByAds();
  }

  @Override
  public Set<String> inputs() {
    Set<Label> inputs =
        EnumSet.of(
            Label.SWIPE_UP_ATTRIBUTION_WINDOW,
            Label.VIEW_ATTRIBUTION_WINDOW,
            Label.ACTION_REPORT_TIME);
    if (report.granularity() == Granularity.TOTAL) {
      inputs.addAll(List.of(Label.START_TIME, Label.END_TIME));
    }
    return inputs.stream().map(Label::column).collect(Collectors.toSet());
  }

  @Override
  public List<Split> plan(Scan scan) throws SnapException, InterruptedException {
    StatsFilters filters = new StatsFilters(report, scan);
    List<Metric> metrics = metricsFor(scan.columns());
    boolean omitEmpty = scan.snapshot().config().get(Settings.OMIT_EMPTY);
    List<Split> parts = new ArrayList<>();
    for (Account account : AccountResolver.covered(scan, filters.idColumns())) {
      StatsQuery.StatsOwner parent = new StatsQuery.StatsOwner(Level.AD_ACCOUNT, account.id());
      for (Attribution attribution : filters.attributions()) {
        ReportDefinition asked = report.withAttribution(attribution).withMetrics(metrics);
        for (DayRange window : filters.windows(account)) {
          StatsQuery query =
              new StatsQuery(asked, account, parent, window, omitEmpty, scan.snapshot().now());
          PlannedWindow planned = new PlannedWindow(scan, columnNames, query);
          parts.add(
              AccountResolver.part(
                  scan, account, rows -> planned.read(filters.parents(account), rows)));
        }
      }
    }
    return parts;
  }

  /**
   * Rows without numbers are left out, so the metrics asked for decide which rows there are. Only a
   * sync names fewer than all; impressions and spend then keep the rows that delivered.
   */
  List<Metric> metricsFor(Set<String> used) {
    List<Metric> metrics = report.metrics();
    if (metrics.stream().noneMatch(metric -> isUsed(metric, used))) {
      return metrics;
    }
    // For an account, impressions would cost a request of their own.
    Set<Metric> always =
        report.level() == Level.AD_ACCOUNT
            ? Set.of(MetricCatalog.SPEND)
            : Set.of(MetricCatalog.SPEND, MetricCatalog.IMPRESSIONS);
    return metrics.stream().filter(each -> isUsed(each, used) || always.contains(each)).toList();
  }

  private static boolean isUsed(Metric metric, Set<String> used) {
    String amount = metric.amountColumn();
    return used.contains(metric.name()) || (amount != null && used.contains(amount));
  }
}
