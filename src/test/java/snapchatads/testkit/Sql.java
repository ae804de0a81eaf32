package snapchatads.testkit;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.TestSnap;

/** A JDBC connection to the bundled driver, in front of a simulator that it closes. */
public final class Sql implements AutoCloseable {
  private final TestSnap simulator;
  private final Connection connection;
  private final List<String> warnings = new ArrayList<>();

  /** The settings are written as in a connection string. */
  public Sql(World world, String settings) throws SQLException {
    this(TestSnap.start(world), settings);
  }

  public Sql(TestSnap simulator, String settings) throws SQLException {
    this.simulator = simulator;
    Properties properties = new Properties();
    properties.putAll(simulator.settings());
    properties.put("requests_per_second", "10000");
    connection = DriverManager.getConnection("jdbc:snapchatads:" + settings, properties);
  }

  public Connection connection() {
    return connection;
  }

  public List<List<Object>> rows(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement.executeQuery(sql));
    }
  }

  public static List<List<Object>> rows(ResultSet results) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    while (results.next()) {
      List<Object> row = new ArrayList<>();
      for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
        row.add(results.getObject(i));
      }
      rows.add(row);
    }
    return rows;
  }

  /** The rows as maps without their null cells, and with times as instants. */
  public List<Map<String, Object>> records(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      List<Map<String, Object>> records = new ArrayList<>();
      for (ResultSet results = statement.executeQuery(); results.next(); ) {
        records.add(cells(results));
      }
      if (statement.getWarnings() != null) {
        warnings.add(statement.getWarnings().getMessage());
      }
      return records;
    }
  }

  /** The first warning of each query that {@link #records} has run. */
  public List<String> warnings() {
    return warnings;
  }

  private static Map<String, Object> cells(ResultSet results) throws SQLException {
    Map<String, Object> cells = new HashMap<>();
    for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
      Object value = results.getObject(i);
      if (value != null) {
        String column = results.getMetaData().getColumnLabel(i);
        cells.put(column, value instanceof OffsetDateTime time ? time.toInstant() : value);
      }
    }
    return cells;
  }

  public List<Object> column(String sql) throws SQLException {
    return rows(sql).stream().map(row -> row.get(0)).toList();
  }

  public long number(String sql) throws SQLException {
    return ((Number) column(sql).get(0)).longValue();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
    simulator.close();
  }
}
