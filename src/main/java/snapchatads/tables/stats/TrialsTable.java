package snapchatads.tables.stats;

import static snapchatads.tables.Column.text;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.tables.Column;
import snapchatads.tables.ColumnType;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.Table;
import snapchatads.tables.stats.StatsColumns.Label;
import snapchatads.tables.stats.fetch.WindowTrial;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;

/** The system table through which {@code check} tries a stats table without reading it. */
final class TrialsTable {
  private static final String COLUMN_NAMES = "ColumnNames";

  private TrialsTable() {}

  static Table describing(List<Table> tables) {
    List<Column> columns =
        new ArrayList<>(StatsSystemTable.columns(Label.AD_ACCOUNT_ID, Label.DATE));
    columns.add(StatsSystemTable.TABLE_NAME);
    columns.add(text(COLUMN_NAMES, "The columns to try, between commas. Without it, all."));
    columns.add(text("RequestKind", "Tables that name the same kind share its requests."));
    columns.add(
        Column.value("Requests", ColumnType.DECIMAL, "For one window, if all entities delivered."));
    return new StatsSystemTable(
        "sys_trials",
        "Sends each kind of request that a stats table takes, at its smallest, and fails as a read would.",
        columns,
        (scan, account, rows) -> {
          for (StatsTable table : StatsSystemTable.asked(StatsTable.class, tables, scan)) {
            write(table, scan, account, rows);
          }
        });
  }

  private static void write(StatsTable table, Scan scan, Account account, Split.RowSink rows)
      throws SnapException, InterruptedException {
    ReportDefinition report = table.report();
    StatsFilters filters = new StatsFilters(report, scan);
    DayRange days = filters.days(filters.tableDays(account));
    if (days.isEmpty()) {
      return;
    }
    DayRange tried =
        report.granularity().isSeries()
            ? days.only(days.last()).widened(report.granularity(), scan.snapshot().now())
            : days;
    for (String names : scan.filters().texts(COLUMN_NAMES).orElse(Set.of(""))) {
      List<Metric> metrics = table.metricsFor(Set.copyOf(List.of(names.split(",", -1))));
      StatsQuery query =
          StatsQuery.of(report.withMetrics(metrics), scan.snapshot(), account, tried);
      for (Map.Entry<String, Double> kind : WindowTrial.run(scan, query).entrySet()) {
        rows.add(
            new Object[] {
              account.id(),
              days.last(),
              report.name(),
              names,
              kind.getKey(),
              BigDecimal.valueOf(kind.getValue())
            });
      }
    }
  }
}
