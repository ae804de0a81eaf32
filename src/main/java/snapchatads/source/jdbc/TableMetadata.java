package snapchatads.source.jdbc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;
import snapchatads.source.schema.JdbcValues;
import snapchatads.source.schema.SourceException;
import snapchatads.source.schema.SqlName;

/**
 * A table as the driver lists it, before a dialect says how to read it.
 *
 * @param keys empty if the driver names none
 * @param about its row in the list of tables
 */
public record TableMetadata(
    String name,
    SqlName place,
    String description,
    List<StreamColumn> fields,
    List<StreamColumn> keys,
    MetadataRow about) {

  private static final MetadataRow NOTHING =
      new MetadataRow(new MetadataRow.Header(List.of()), List.of());

  /** From CData's system tables, of which only TableName and ColumnName must be there. */
  public static List<TableMetadata> ofSystemTables(
      List<MetadataRow> tables, List<MetadataRow> columns) {
    Map<String, List<MetadataRow>> byTable = new LinkedHashMap<>();
    Map<String, MetadataRow> about = new LinkedHashMap<>();
    tables.forEach(table -> about.putIfAbsent(table.text("TableName"), table));
    for (MetadataRow column : columns) {
      byTable.computeIfAbsent(column.text("TableName"), unused -> new ArrayList<>()).add(column);
    }
    List<TableMetadata> listings = new ArrayList<>();
    for (String name : tables.isEmpty() ? byTable.keySet() : about.keySet()) {
      List<MetadataRow> own = byTable.get(name);
      if (own != null && !name.isEmpty() && !isSystemTable(name)) {
        listings.add(of(name, about.getOrDefault(name, NOTHING), own));
      }
    }
    return listings;
  }

  /** Empty if the driver has no {@code sys_tablecolumns}. */
  public static List<TableMetadata> ofSystemTables(QueryRunner database, boolean mayHaveSysTables) {
    List<MetadataRow> columns = rowsIfAny(database, "sys_tablecolumns");
    boolean ask = mayHaveSysTables && !columns.isEmpty();
    return ofSystemTables(ask ? rowsIfAny(database, "sys_tables") : List.of(), columns);
  }

  // Drivers share no code for a missing table.
  private static List<MetadataRow> rowsIfAny(QueryRunner database, String table) {
    try {
      return database.systemRows(table);
    } catch (SourceException e) {

      LoggerFactory.getLogger(TableMetadata.class)
          .debug("The driver has no {}.", table, e.unlessFatal());
      return List.of();
    }
  }

  public static boolean isSystemTable(String name) {
    return name.matches("(?i)sys_(tables|tablecolumns|keycolumns)");
  }

  private static TableMetadata of(String name, MetadataRow about, List<MetadataRow> columns) {
    columns.sort(Comparator.comparingDouble(column -> column.number("Ordinal")));
    // A table that stands in two schemas is listed twice.
    Map<String, StreamColumn> fields = new LinkedHashMap<>();
    List<StreamColumn> keys = new ArrayList<>();
    for (MetadataRow column : columns) {
      StreamColumn field =
          new StreamColumn(
              column.text("ColumnName"),
              column.flag("IsJson")
                  ? DataType.JSON
                  : JdbcValues.typeOf(column.text("DataTypeName")),
              column.count("NumericScale"),
              column.text("Description"));
      if (fields.putIfAbsent(field.name(), field) == null && column.flag("IsKey")) {
        keys.add(field);
      }
    }
    return new TableMetadata(
        name,
        SqlName.of(name),
        about.text("Description"),
        List.copyOf(fields.values()),
        keys,
        about);
  }
}
