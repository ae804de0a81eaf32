package snapchatads.driver.schema;

import static snapchatads.tables.ColumnType.BOOLEAN;
import static snapchatads.tables.ColumnType.INTEGER;
import static snapchatads.tables.ColumnType.TEXT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.api.request.Request;
import snapchatads.tables.Column;
import snapchatads.tables.Column.Role;
import snapchatads.tables.ColumnType;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.Table;
import snapchatads.tables.definitions.EntityTables;
import snapchatads.tables.planning.PlanningTables;
import snapchatads.tables.stats.StatsSystemTable;

/** A table about the driver itself. CData's names come first, then what the tap needs to know. */
public record SystemTable(String name, String description, List<Column> columns, Content content)
    implements Table {

  public interface Content {
    void write(Scan scan, Split.RowSink rows) throws InterruptedException;
  }

  public static List<Table> describing(List<Table> tables) {
    List<Table> system = new ArrayList<>(StatsSystemTable.describing(tables));
    Collections.addAll(
        system, sysTables(tables), sysTableColumns(tables), sysKeyColumns(tables), sysRequests());
    system.add(EntityTables.sysAccounts());
    system.addAll(PlanningTables.describing(tables));
    return system;
  }

  private static Table sysTables(List<Table> tables) {
    List<Column> columns = texts("TableName", "TableType", "Description");
    columns.add(column("IsUpdateable", BOOLEAN));
    columns.addAll(texts("CDataName", "Scope", "ScopeColumn", "Granularity"));
    columns.add(column("SelectedByDefault", BOOLEAN));
    columns.add(column("OnRequest", BOOLEAN));
    columns.add(column("IsPartial", BOOLEAN));
    columns.add(column("IsHistory", BOOLEAN));
    columns.add(column("KeptDays", INTEGER));
    columns.add(column("IsPersonal", BOOLEAN));
    columns.add(column("LoggedEntityColumn", TEXT));
    TableContent content =
        (name, table, rows) ->
            rows.add(
                row(
                    name,
                    "VIEW",
                    table.description(),
                    false,
                    TableRegistry.CDATA_NAMES.get(table.name()),
                    table.scope().name(),
                    table.scopeColumn(),
                    Objects.toString(table.granularity(), null),
                    table.selectedByDefault(),
                    table.onRequest().isPresent(),
                    table.isPartial(),
                    table.isHistory(),
                    (long) table.keptDays(),
                    table.isPersonal(),
                    table.loggedEntityColumn()));
    return new SystemTable("sys_tables", "One row per table.", columns, ofEach(tables, content));
  }

  private static Table sysTableColumns(List<Table> tables) {
    List<Column> columns = texts("TableName", "ColumnName", "DataTypeName", "Description");
    columns.add(column("Ordinal", INTEGER));
    columns.add(column("IsNullable", BOOLEAN));
    columns.add(column("IsKey", BOOLEAN));
    columns.add(column("NumericScale", INTEGER));
    columns.add(column("IsJson", BOOLEAN));
    TableContent content =
        (name, table, rows) -> {
          long ordinal = 0;
          for (Column column : table.columns()) {
            rows.add(
                row(
                    name,
                    column.name(),
                    typeName(column.type()),
                    column.description(),
                    ++ordinal,
                    column.role() != Role.KEY,
                    column.role() == Role.KEY,
                    column.type() == ColumnType.AMOUNT
                        ? Long.valueOf(ColumnType.AMOUNT_SCALE)
                        : null,
                    column.type() == ColumnType.JSON));
          }
        };
    return new SystemTable(
        "sys_tablecolumns", "One row per column.", columns, ofEach(tables, content));
  }

  private static Table sysKeyColumns(List<Table> tables) {
    List<Column> columns = texts("TableName", "ColumnName", "PrimaryKeyName");
    columns.add(column("IsKey", BOOLEAN));
    columns.add(column("IsForeignKey", BOOLEAN));
    TableContent content =
        (name, table, rows) -> {
          for (Column column : table.columns()) {
            if (column.role() == Role.KEY) {
              rows.add(row(name, column.name(), "pk_" + table.name(), true, false));
            }
          }
        };
    return new SystemTable(
        "sys_keycolumns", "One row per column of a table's key.", columns, ofEach(tables, content));
  }

  private static Table sysRequests() {
    List<Column> columns = texts("TableName", "AdAccountId");
    columns.add(column("Requests", INTEGER));
    return new SystemTable(
        "sys_requests",
        "The requests sent to Snap so far, retries included.",
        columns,
        (scan, rows) -> {
          for (Map.Entry<Request.Purpose, Long> count :
              scan.snapshot().api().requestCounts().entrySet()) {
            rows.add(row(count.getKey().table(), count.getKey().adAccountId(), count.getValue()));
          }
        });
  }

  private interface TableContent {
    void write(String name, Table table, Split.RowSink rows) throws InterruptedException;
  }

  /** A table answers to the name by which it is asked for, so that CData's recipes work. */
  private static Content ofEach(List<Table> tables, TableContent content) {
    return (scan, rows) -> {
      for (Table table : tables) {
        for (String name : scan.filters().texts("TableName").orElse(Set.of(table.name()))) {
          if (TableRegistry.isCalled(table, name)) {
            content.write(name, table, rows);
          }
        }
      }
    };
  }

  /** The name in {@code sys_tablecolumns}, from those that CData uses. */
  private static String typeName(ColumnType type) {
    return switch (type) {
      case TEXT, JSON -> "varchar";
      case INTEGER -> "bigint";
      case DECIMAL, AMOUNT -> "decimal";
      case BOOLEAN -> "boolean";
      case INSTANT -> "datetime";
      case DATE -> "date";
    };
  }

  private static List<Column> texts(String... names) {
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      columns.add(column(name, TEXT));
    }
    return columns;
  }

  private static Column column(String name, ColumnType type) {
    return new Column(name, type, Role.VALUE, "");
  }

  private static @Nullable Object[] row(@Nullable Object... values) {
    return values;
  }

  @Override
  public TableScope scope() {
    return TableScope.NONE;
  }

  @Override
  public @Nullable String scopeColumn() {
    return null;
  }

  @Override
  public List<Split> plan(Scan scan) {
    return List.of(new Split("this driver", true, rows -> content.write(scan, rows)));
  }
}
