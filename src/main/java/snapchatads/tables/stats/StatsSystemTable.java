package snapchatads.tables.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.config.Settings;
import snapchatads.tables.Column;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.Table;
import snapchatads.tables.accounts.AccountResolver;
import snapchatads.tables.accounts.EntityNames;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.StatsColumns.Label;
import snapchatads.tables.stats.fetch.SpendWitness;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/** A table of what a sync needs to know about stats beside their rows. It is no stream. */
public record StatsSystemTable(
    String name, String description, List<Column> columns, AccountResolver.AccountReader content)
    implements Table {
  static final Column TABLE_NAME = Column.text("TableName", "The stats table.");

  /** The system tables about those of {@code tables} that hold stats. */
  public static List<Table> describing(List<Table> tables) {
    return List.of(entities(tables), accountDays(), TrialsTable.describing(tables));
  }

  private static Table entities(List<Table> tables) {
    List<Column> columns = new ArrayList<>();
    columns.add(TABLE_NAME);
    columns.addAll(
        columns(
            Label.AD_ACCOUNT_ID,
            Label.ID,
            Label.NAME,
            Label.CAMPAIGN_ID,
            Label.CAMPAIGN_NAME,
            Label.AD_SQUAD_ID,
            Label.AD_SQUAD_NAME));
    return new StatsSystemTable(
        "sys_entities",
        "The entities that a stats table's rows are about, with today's names and parents.",
        columns,
        (scan, account, rows) -> {
          for (StatsTable stats : asked(StatsTable.class, tables, scan)) {
            writeEntities(stats.report(), scan, account, rows);
          }
        });
  }

  /** The tables of a kind that a scan's conditions on TableName allow. */
  public static <T extends Table> List<T> asked(Class<T> kind, List<Table> tables, Scan scan) {
    return tables.stream()
        .filter(
            table ->
                kind.isInstance(table) && scan.filters().allows(TABLE_NAME.name(), table.name()))
        .map(kind::cast)
        .toList();
  }

  private static void writeEntities(
      ReportDefinition report, Scan scan, Account account, Split.RowSink rows)
      throws SnapException, InterruptedException {
    EntityNames entities = EntityNames.of(scan.snapshot(), account, report.level());
    for (String id : entities.ids()) {
      EntityNames.Ancestry entry = entities.find(id);
      rows.add(
          new @Nullable Object[] {
            report.name(),
            account.id(),
            id,
            entry.name(),
            entry.campaignId(),
            entry.campaignName(),
            entry.adSquadId(),
            entry.adSquadName()
          });
    }
  }

  private static Table accountDays() {
    String name = "sys_account_days";
    Metric spend = MetricCatalog.SPEND;
    List<Column> columns =
        new ArrayList<>(
            columns(
                Label.AD_ACCOUNT_ID, Label.DATE, Label.START_TIME, Label.END_TIME, Label.IS_FINAL));
    columns.add(new Column(spend.name(), spend.type(), Column.Role.METRIC, spend.description()));
    List<String> names = columns.stream().map(Column::name).toList();
    return new StatsSystemTable(
        name,
        "Each account's own spend for every day, which the stats tables are held against.",
        columns,
        (scan, account, rows) -> {
          ReadCache snapshot = scan.snapshot();
          ReportDefinition report =
              new ReportDefinition(
                  name,
                  Level.AD_ACCOUNT,
                  Granularity.DAY,
                  null,
                  snapshot.config().attribution(),
                  List.of(spend));
          StatsFilters filters = new StatsFilters(report, scan);
          // A week or month reaches beyond a start or end date that lies inside it.
          DayRange daily = filters.tableDays(account);
          DayRange all =
              snapshot.config().get(Settings.REPORTS).stream()
                  .map(spec -> daily.widened(spec.granularity(), snapshot.now()))
                  .reduce(daily, DayRange::span);
          StatsQuery query = StatsQuery.of(report, snapshot, account, filters.days(all));
          StatsRowMapper layout = new StatsRowMapper(names, scan, query);
          for (StatsRow day : SpendWitness.days(snapshot, query)) {
            day.values()[0] = day.count(0);
            rows.add(layout.of(day));
          }
        });
  }

  static List<Column> columns(Label... labels) {
    return Arrays.stream(labels).map(label -> label.as(Column.Role.VALUE)).toList();
  }

  @Override
  public List<Split> plan(Scan scan) throws SnapException, InterruptedException {
    return AccountResolver.parts(
        scan, Map.of(Label.AD_ACCOUNT_ID.column(), Level.AD_ACCOUNT), content);
  }
}
