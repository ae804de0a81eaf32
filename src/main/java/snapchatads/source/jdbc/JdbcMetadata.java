package snapchatads.source.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;
import snapchatads.source.schema.JdbcValues;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.SqlName;

/** Lists tables and views through {@link DatabaseMetaData}. */
public final class JdbcMetadata {
  private static final Set<String> SYSTEM_SCHEMAS =
      Set.of("information_schema", "pg_catalog", "performance_schema", "sys");

  private JdbcMetadata() {}

  public static List<TableMetadata> read(Connection connection) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    List<TableMetadata> listings = new ArrayList<>();
    for (MetadataRow table :
        MetadataRow.all(metadata.getTables(connection.getCatalog(), null, "%", null))) {
      String type = table.text("TABLE_TYPE").toUpperCase(Locale.ROOT);
      if (type.matches("(?!SYSTEM|.*TEMPORARY).*(TABLE|VIEW)")
          && !SYSTEM_SCHEMAS.contains(schema(table).toLowerCase(Locale.ROOT))) {
        TableMetadata listing = describe(metadata, table);
        if (!listing.fields().isEmpty()) {
          listings.add(listing);
        }
      }
    }
    return listings;
  }

  /** The schema in which a bare name is looked up; empty if the driver does not say. */
  public static String defaultSchema(Connection connection) throws SQLException {
    String schema;
    try {
      schema = connection.getSchema();
    } catch (SQLFeatureNotSupportedException | AbstractMethodError e) {
      schema = null;
    }
    return Objects.toString(schema == null ? connection.getCatalog() : schema, "");
  }

  public static boolean isView(TableMetadata listing) {
    return listing.about().text("TABLE_TYPE").toUpperCase(Locale.ROOT).endsWith("VIEW");
  }

  // MySQL's driver calls a schema a catalog.
  private static String schema(MetadataRow row) {
    return row.text("TABLE_SCHEM").isEmpty() ? row.text("TABLE_CAT") : row.text("TABLE_SCHEM");
  }

  private static TableMetadata describe(DatabaseMetaData metadata, MetadataRow table)
      throws SQLException {
    String catalog = orNull(table.text("TABLE_CAT"));
    String schema = orNull(table.text("TABLE_SCHEM"));
    String name = table.text("TABLE_NAME");
    List<StreamColumn> fields =
        MetadataRow.all(metadata.getColumns(catalog, pattern(schema), pattern(name), "%")).stream()
            .filter(column -> column.text("TABLE_NAME").equals(name))
            .filter(column -> schema == null || column.text("TABLE_SCHEM").equals(schema))
            .map(JdbcMetadata::field)
            .toList();
    List<StreamColumn> keys =
        primaryKey(metadata, catalog, schema, name).stream()
            .sorted(Comparator.comparingDouble(key -> key.number("KEY_SEQ")))
            .flatMap(key -> SourceTable.field(fields, key.text("COLUMN_NAME")).stream())
            .toList();
    SqlName place = new SqlName(schema(table), name, Map.of());
    return new TableMetadata(name, place, table.text("REMARKS"), fields, keys, table);
  }

  private static List<MetadataRow> primaryKey(
      DatabaseMetaData metadata, @Nullable String catalog, @Nullable String schema, String table)
      throws SQLException {
    try {
      return MetadataRow.all(metadata.getPrimaryKeys(catalog, schema, table));
    } catch (SQLFeatureNotSupportedException e) {
      return List.of();
    }
  }

  private static StreamColumn field(MetadataRow column) {
    String type = column.text("TYPE_NAME");
    boolean bits = type.equalsIgnoreCase("bit") && column.number("COLUMN_SIZE") > 1;
    return new StreamColumn(
        column.text("COLUMN_NAME"),
        bits ? DataType.TEXT : JdbcValues.typeOf(type),
        // Drivers give 0 for a decimal of any scale, and a float's digits are no scale.
        type.matches("(?i)decimal|numeric") && column.number("DECIMAL_DIGITS") > 0
            ? column.count("DECIMAL_DIGITS")
            : null,
        column.text("REMARKS"));
  }

  /** Matches the name, and perhaps others. Drivers disagree on how to escape a wildcard. */
  private static @Nullable String pattern(@Nullable String name) {
    return name == null ? null : name.replace('\\', '_');
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
