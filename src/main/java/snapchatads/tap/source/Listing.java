package snapchatads.tap.source;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slf4j.LoggerFactory;

/**
 * A table as the driver lists it, before a dialect says how to read it.
 *
 * @param keys empty if the driver names none
 * @param about its row in the list of tables
 */
record Listing(
    String name, Place place, String description, List<Field> fields, List<Field> keys, Row about) {

  private static final Row NOTHING = new Row(new Row.Header(List.of()), List.of());

  /** From CData's system tables, of which only TableName and ColumnName must be there. */
  static List<Listing> ofSystemTables(List<Row> tables, List<Row> columns) {
    Map<String, List<Row>> byTable = new LinkedHashMap<>();
    Map<String, Row> about = new LinkedHashMap<>();
    tables.forEach(table -> about.putIfAbsent(table.text("TableName"), table));
    for (Row column : columns) {
      byTable.computeIfAbsent(column.text("TableName"), unused -> new ArrayList<>()).add(column);
    }
    List<Listing> listings = new ArrayList<>();
    for (String name : tables.isEmpty() ? byTable.keySet() : about.keySet()) {
      List<Row> own = byTable.get(name);
      if (own != null && !name.isEmpty() && !isSystemTable(name)) {
        listings.add(of(name, about.getOrDefault(name, NOTHING), own));
      }
    }
    return listings;
  }

  /** Empty if the driver has no {@code sys_tablecolumns}. */
  static List<Listing> ofSystemTables(Database database, boolean mayHaveSysTables)
      throws SQLException {
    List<Row> columns = rowsIfAny(database, "sys_tablecolumns");
    boolean ask = mayHaveSysTables && !columns.isEmpty();
    return ofSystemTables(ask ? rowsIfAny(database, "sys_tables") : List.of(), columns);
  }

  // Drivers share no code for a missing table.
  private static List<Row> rowsIfAny(Database database, String table) throws SQLException {
    try {
      return database.systemRows(table);
    } catch (SQLException e) {
      if (SqlStates.endsTheRun(e)) {
        throw e;
      }
      LoggerFactory.getLogger(Listing.class).debug("The driver has no {}.", table, e);
      return List.of();
    }
  }

  static boolean isSystemTable(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "sys_tables", "sys_tablecolumns", "sys_keycolumns" -> true;
      default -> false;
    };
  }

  private static Listing of(String name, Row about, List<Row> columns) {
    columns.sort(Comparator.comparingDouble(column -> column.number("Ordinal")));
    // A table that stands in two schemas is listed twice.
    Map<String, Field> fields = new LinkedHashMap<>();
    List<Field> keys = new ArrayList<>();
    for (Row column : columns) {
      Field field =
          new Field(
              column.text("ColumnName"),
              ValueType.of(column.text("DataTypeName")),
              column.text("Description"));
      if (fields.putIfAbsent(field.name(), field) == null && column.flag("IsKey")) {
        keys.add(field);
      }
    }
    return new Listing(
        name, Place.of(name), about.text("Description"), List.copyOf(fields.values()), keys, about);
  }

  Listing at(Place other) {
    return new Listing(name, other, description, fields, keys, about);
  }

  Listing keyedBy(List<Field> others) {
    return new Listing(name, place, description, fields, others, about);
  }
}
