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
import snapchatads.config.value.Attribution;
import snapchatads.tables.Column;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.Table;
import snapchatads.tables.accounts.AccountResolver;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.stats.StatsColumns.Label;
import snapchatads.tables.stats.fetch.WindowReader;
import snapchatads.tables.stats.fetch.WindowTrial;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/** A report as a table. A scan of it has one part for each account and window. */
record StatsTable(ReportDefinition report, Offer offer, List<Column> columns) implements Table {
  /** When a sync reads it. */
  enum Offer {
    BY_DEFAULT,
    BY_PATTERN,
    ON_REQUEST
  }

  StatsTable(ReportDefinition report, Offer offer) {
    this(report, offer, StatsColumns.of(report));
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
    StatsQuery query = StatsQuery.of(report, scan.snapshot(), account, windows.get(0));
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

    List<Split> parts = new ArrayList<>();
    for (Account account : AccountResolver.covered(scan, filters.idColumns())) {

      for (Attribution attribution : filters.attributions()) {
        ReportDefinition asked = report.withAttribution(attribution).withMetrics(metrics);
        for (DayRange window : filters.windows(account)) {
          StatsQuery query = StatsQuery.of(asked, scan.snapshot(), account, window);
          parts.add(AccountResolver.part(scan, account, rows -> read(filters, query, rows)));
        }
      }
    }
    return parts;
  }

  private void read(StatsFilters filters, StatsQuery window, Split.RowSink rows)
      throws SnapException, InterruptedException {
    List<String> names = columns.stream().map(Column::name).toList();
    StatsRowMapper layout = new StatsRowMapper(names, filters.scan(), window);
    StatsRow.Sink sink =
        row -> {
          if (!window.omitEmpty() || !row.isEmpty()) {
            rows.add(layout.of(row));
          }
        };
    new WindowReader(filters.scan(), window, sink).read(filters.parents(window.account()));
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
