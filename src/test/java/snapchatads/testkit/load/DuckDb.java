package snapchatads.testkit.load;

import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A reader of CSV and Parquet that shares no code with the tap. */
public final class DuckDb {
  private static Connection connection;

  private DuckDb() {}

  public static String literal(Object text) {
    return "'" + text.toString().replace("'", "''") + "'";
  }

  /** With values as {@link LoadedRows#rows} describes them. */
  public static synchronized List<Map<String, Object>> query(String sql) {
    try (Statement statement = connection().createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> names = new ArrayList<>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        names.add(result.getMetaData().getColumnLabel(i));
      }
      List<Map<String, Object>> rows = new ArrayList<>();
      while (result.next()) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
          row.put(names.get(i), plain(result.getObject(i + 1)));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new AssertionError("DuckDB cannot run " + sql, e);
    }
  }

  private static Object plain(Object value) throws SQLException {
    if (value instanceof Blob bytes) {
      return Base64.getEncoder().encodeToString(bytes.getBytes(1, (int) bytes.length()));
    }
    if (value instanceof OffsetDateTime time) {
      return time.toInstant();
    }
    return value instanceof BigDecimal number ? number.stripTrailingZeros() : value;
  }

  private static Connection connection() throws SQLException {
    if (connection == null) {
      // It downloads nothing, and reads a file afresh that was replaced within the same second.
      connection =
          DriverManager.getConnection(
              "jdbc:duckdb:;threads=1;autoinstall_known_extensions=false;enable_external_file_cache=false");
    }
    return connection;
  }
}
