package snapchatads.source;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.source.jdbc.Dialect;
import snapchatads.source.jdbc.MetadataRow;
import snapchatads.source.jdbc.QueryRunner;
import snapchatads.source.jdbc.Select;
import snapchatads.source.jdbc.TableMetadata;
import snapchatads.source.schema.SourceColumn;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;

/** The bundled driver, whose system tables say all that the tap needs to know. */
final class BundledDialect implements Dialect {
  private static final Set<String> RETIRED =
      Set.of(
          "targeting_interests_dlxs",
          "targeting_interests_dlxc",
          "targeting_interests_dlxp",
          "targeting_interests_plc");

  @Override
  public List<SourceTable> tables(QueryRunner database) throws SQLException {
    return TableMetadata.ofSystemTables(
            database.systemRows("sys_tables"), database.systemRows("sys_tablecolumns"))
        .stream()
        .map(BundledDialect::table)
        .toList();
  }

  private static SourceTable table(TableMetadata listing) {
    MetadataRow row = listing.about();
    List<SourceColumn> fields = listing.fields();
    StreamParent.ParentKind kind = StreamParent.ParentKind.valueOf(row.text("Scope"));
    SourceTable.Stats stats = null;
    if (!row.text("Granularity").isEmpty()) {
      Granularity granularity = Granularity.valueOf(row.text("Granularity"));
      SourceColumn start = granularity.isSeries() ? named(fields, "start_time") : null;
      stats = new SourceTable.Stats(granularity, named(fields, "id"), start);
    }
    return new SourceTable(
        listing.name(),
        listing.name(),
        row.text("CDataName").isEmpty() ? null : row.text("CDataName"),
        listing.place(),
        listing.description(),
        fields,
        listing.keys(),
        false,
        kind == StreamParent.ParentKind.NONE
            ? null
            : new SourceTable.ParentScope(kind, named(fields, row.text("ScopeColumn"))),
        stats,
        row.flag("SelectedByDefault"));
  }

  private static SourceColumn named(List<SourceColumn> fields, String name) {
    return SourceTable.field(fields, name).orElseThrow();
  }

  /** Enough to keep ten requests a second going when replies take four seconds. */
  @Override
  public int workers() {
    return 48;
  }

  @Override
  public List<Select> during(
      QueryRunner database, SourceTable table, Select account, DayRange days) {
    return List.of(account.where("date", ">= ?", days.first()).where("date", "<= ?", days.last()));
  }

  @Override
  public Optional<Select> zeroRows(Select window, List<String> ids) {
    return Optional.of(window.where("zero_rows_for", "= ANY(?)", ids.toArray(String[]::new)));
  }

  // Booked by impression time, a conversion never makes a row of its own.
  @Override
  public Optional<Select> underWidestAttribution(Select window) {
    return Optional.of(
        window
            .where("swipe_up_attribution_window", "= ?", "28_DAY")
            .where("view_attribution_window", "= ?", "7_DAY")
            .where("action_report_time", "= ?", "conversion"));
  }

  @Override
  public boolean isRetired(String stream) {
    return RETIRED.contains(stream);
  }

  @Override
  public List<Requests> requests(QueryRunner database) throws SQLException {
    return database.systemRows("sys_requests").stream()
        .map(
            row ->
                new Requests(
                    row.text("TableName"),
                    row.text("AdAccountId").isEmpty() ? null : row.text("AdAccountId"),
                    Long.parseLong(row.text("Requests"))))
        .toList();
  }
}
