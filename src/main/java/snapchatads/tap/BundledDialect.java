package snapchatads.tap;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import snapchatads.calendar.Days;
import snapchatads.calendar.Granularity;

/** The bundled driver, whose system tables say all that the tap needs to know. */
final class BundledDialect implements Dialect {
  private static final Set<String> RETIRED =
      Set.of(
          "targeting_interests_dlxs",
          "targeting_interests_dlxc",
          "targeting_interests_dlxp",
          "targeting_interests_plc");

  @Override
  public List<SourceTable> tables(Database database) throws SQLException {
    Map<String, List<Field>> fields = new HashMap<>();
    Map<String, List<Field>> keys = new HashMap<>();
    for (Row row :
        database.rows(
            "sys_tablecolumns",
            "TableName",
            "ColumnName",
            "DataTypeName",
            "Description",
            "IsKey")) {
      Field field =
          new Field(
              row.text("ColumnName"),
              ValueType.of(row.text("DataTypeName")),
              row.text("Description"));
      fields.computeIfAbsent(row.text("TableName"), unused -> new ArrayList<>()).add(field);
      if (row.flag("IsKey")) {
        keys.computeIfAbsent(row.text("TableName"), unused -> new ArrayList<>()).add(field);
      }
    }
    List<SourceTable> tables = new ArrayList<>();
    for (Row row :
        database.rows(
            "sys_tables",
            "TableName",
            "CDataName",
            "Description",
            "Scope",
            "ScopeColumn",
            "Granularity",
            "SelectedByDefault")) {
      String name = row.text("TableName");
      tables.add(
          table(row, fields.getOrDefault(name, List.of()), keys.getOrDefault(name, List.of())));
    }
    return tables;
  }

  private static SourceTable table(Row row, List<Field> fields, List<Field> keys) {
    Parent.Kind kind = Parent.Kind.valueOf(row.text("Scope"));
    SourceTable.Stats stats = null;
    if (!row.text("Granularity").isEmpty()) {
      Granularity granularity = Granularity.valueOf(row.text("Granularity"));
      Field start = granularity.isSeries() ? named(fields, "start_time") : null;
      stats = new SourceTable.Stats(granularity, named(fields, "id"), start);
    }
    return new SourceTable(
        row.text("TableName"),
        row.text("CDataName").isEmpty() ? null : row.text("CDataName"),
        row.text("Description"),
        fields,
        keys,
        kind == Parent.Kind.NONE
            ? null
            : new SourceTable.Scope(kind, named(fields, row.text("ScopeColumn"))),
        stats,
        row.flag("SelectedByDefault"));
  }

  private static Field named(List<Field> fields, String name) {
    return fields.stream().filter(field -> field.name().equals(name)).findFirst().orElseThrow();
  }

  /** Enough to keep ten requests a second going when replies take four seconds. */
  @Override
  public int workers() {
    return 48;
  }

  @Override
  public List<Query> during(Database database, SourceTable table, Query account, Days days) {
    return List.of(account.where("date", ">= ?", days.first()).where("date", "<= ?", days.last()));
  }

  @Override
  public Optional<Query> zeroRows(Query window, List<String> ids) {
    return Optional.of(window.where("zero_rows_for", "= ANY(?)", ids.toArray(String[]::new)));
  }

  // Booked by impression time, a conversion never makes a row of its own.
  @Override
  public Optional<Query> underWidestAttribution(Query window) {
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
  public List<Requests> requests(Database database) throws SQLException {
    return database.rows("sys_requests", "TableName", "AdAccountId", "Requests").stream()
        .map(
            row ->
                new Requests(
                    row.text("TableName"),
                    row.text("AdAccountId").isEmpty() ? null : row.text("AdAccountId"),
                    Long.parseLong(row.text("Requests"))))
        .toList();
  }
}
