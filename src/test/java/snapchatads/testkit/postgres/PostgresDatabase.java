package snapchatads.testkit.postgres;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.postgresql.Driver;
import snapchatads.testkit.Tap;
import snapchatads.testkit.load.LoadedRows;

/**
 * A database of one test, and a role of the same name with no right but to use the tap's schema.
 */
public final class PostgresDatabase implements LoadedRows {
  public static final String SCHEMA = "snapchat_ads";

  private final PostgresServer server;
  private final String name;
  private Connection admin;

  PostgresDatabase(PostgresServer server, String name) {
    this.server = server;
    this.name = name;
    administer(
        "CREATE ROLE %s LOGIN PASSWORD '%s'".formatted(name, password()),
        "CREATE DATABASE " + name);
    admin = connect();
    execute(
        """
        REVOKE TEMP ON DATABASE %s FROM PUBLIC;
        CREATE SCHEMA %s;
        GRANT USAGE, CREATE ON SCHEMA %2$s TO %1$s
        """
            .formatted(name, SCHEMA));
  }

  /** Of the database and of the role. */
  public String name() {
    return name;
  }

  public String password() {
    return PostgresServer.PASSWORD;
  }

  /** With no password. */
  public String url() {
    return "postgresql://%s@127.0.0.1:%d/%1$s".formatted(name, server.port());
  }

  public String urlWithPassword() {
    return url().replace("@", ":" + password() + "@");
  }

  @Override
  public Tap configure(Tap tap) {
    return tap.options("--into", url()).variable("PGPASSWORD", password());
  }

  @Override
  public List<Map<String, Object>> rows(String stream) {
    if (!tables().contains(stream)) {
      return List.of();
    }
    List<Map<String, Object>> rows = query("TABLE \"" + stream.replace("\"", "\"\"") + '"');
    rows.forEach(row -> row.replaceAll((column, value) -> plain(value)));
    return rows;
  }

  private static Object plain(Object value) {
    if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    }
    return value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
  }

  public List<Object> tables() {
    return values("SELECT tablename FROM pg_tables WHERE schemaname = '" + SCHEMA + "'");
  }

  @Override
  public String toString() {
    return "postgres";
  }

  /** A command line of psql or pg_dump, as the tap's role. */
  public ProcessBuilder client(String program, String... arguments) {
    ProcessBuilder client =
        new ProcessBuilder(PostgresServer.program(program).toString(), "-d", url());
    client.command().addAll(List.of(arguments));
    client.environment().put("PGPASSWORD", password());
    return client;
  }

  /** As the administrator, with the tap's schema on the search path. */
  public Connection connect() {
    return connect(name);
  }

  public void execute(String sql) {
    try (Statement statement = admin().createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Values have the classes of {@code DataType}. */
  public List<Map<String, Object>> query(String sql) {
    try (Statement statement = admin().createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<Map<String, Object>> rows = new ArrayList<>();
      while (result.next()) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.put(result.getMetaData().getColumnLabel(i), value(result, i));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The first column. */
  public List<Object> values(String sql) {
    return query(sql).stream().map(row -> row.values().iterator().next()).toList();
  }

  public long number(String sql) {
    return ((Number) values(sql).get(0)).longValue();
  }

  /** Connects again after a crash of the server. */
  private Connection admin() throws SQLException {
    if (!admin.isValid(0)) {
      admin = connect();
    }
    return admin;
  }

  private static Object value(ResultSet result, int column) throws SQLException {
    if (result.getObject(column) == null) {
      return null;
    }
    return switch (result.getMetaData().getColumnTypeName(column)) {
      case "timestamptz" -> result.getObject(column, OffsetDateTime.class).toInstant();
      case "date" -> result.getObject(column, LocalDate.class);
      case "jsonb", "json" -> result.getString(column);
      default -> result.getObject(column);
    };
  }

  private Connection connect(String database) {
    Properties properties = new Properties();
    properties.putAll(
        Map.of("user", PostgresServer.ADMIN, "password", password(), "currentSchema", SCHEMA));
    try {
      return new Driver()
          .connect(
              "jdbc:postgresql://127.0.0.1:%d/%s".formatted(server.port(), database), properties);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private void administer(String... statements) {
    try (Connection connection = connect("postgres");
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    try {
      admin.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    administer("DROP DATABASE " + name + " WITH (FORCE)");
  }
}
