package snapchatads.tables.entities;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** A connection to the bundled driver that gives rows as maps, without their null cells. */
final class EntitySql implements AutoCloseable {
  final List<String> warnings = new ArrayList<>();

  private final Connection connection;

  EntitySql(Map<String, String> settings) throws SQLException {
    Properties properties = new Properties();
    properties.putAll(settings);
    connection = DriverManager.getConnection("jdbc:snapchatads:", properties);
  }

  List<Map<String, Object>> rows(String query, Object... parameters) throws SQLException {
    List<Map<String, Object>> rows = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      ResultSet result = statement.executeQuery();
      while (result.next()) {
        rows.add(row(result));
      }
      if (statement.getWarnings() != null) {
        warnings.add(statement.getWarnings().getMessage());
      }
    }
    return rows;
  }

  private static Map<String, Object> row(ResultSet result) throws SQLException {
    Map<String, Object> row = new HashMap<>();
    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
      Object value = result.getObject(i);
      if (value != null) {
        String column = result.getMetaData().getColumnLabel(i);
        row.put(column, value instanceof OffsetDateTime time ? time.toInstant() : value);
      }
    }
    return row;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
