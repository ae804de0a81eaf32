package snapchatads.tap;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import snapchatads.config.Config;
import snapchatads.config.Settings;

/** What a run reads from: a driver, its tables, the settings in force, and one instant as now. */
public final class Source implements AutoCloseable {
  private static final String BUNDLED_URL = "jdbc:snapchatads:";

  private final Config config;
  private final Instant now;
  private final Database database;
  private final Dialect dialect;
  private final List<SourceTable> tables;

  private Source(Config config, Instant now, Database database, Dialect dialect)
      throws SQLException {
    this.config = config;
    this.now = now;
    this.database = database;
    this.dialect = dialect;
    this.tables = dialect.tables(database);
  }

  public static Source open(Config config, Driver bundled, Instant now) throws SQLException {
    // Dates, accounts and attribution in the connection string must steer the bookmarks too.
    Config effective =
        config.overriddenBy(
            Config.ofConnection(
                config.find(Settings.JDBC_URL).orElse(BUNDLED_URL), new Properties()));
    long maxRows = effective.get(Settings.MAX_ROWS);
    long limit = effective.get(Settings.RECORD_LIMIT);
    if (maxRows > 0 && (limit == 0 || maxRows < limit)) {
      effective = effective.with(Settings.RECORD_LIMIT, Long.toString(maxRows));
    }
    // The tap names the parent in each query, and must see all accounts to say which exist.
    Properties properties =
        effective
            .without(Settings.MAX_ROWS)
            .without(Settings.AD_ACCOUNT_IDS)
            .without(Settings.EXCLUDE_AD_ACCOUNT_IDS)
            .without(Settings.ORG_ACCOUNT_IDS)
            .with(Settings.SNAPSHOT, now.toString())
            .toProperties();
    Database database = new Database(() -> bundled.connect(BUNDLED_URL, properties));
    return new Source(effective, now, database, new BundledDialect());
  }

  /** A plain connection, on which each statement sees Snap anew. */
  public static Connection connect(Config config, Driver bundled) throws SQLException {
    return bundled.connect(
        config.find(Settings.JDBC_URL).orElse(BUNDLED_URL), config.toProperties());
  }

  Config config() {
    return config;
  }

  Instant now() {
    return now;
  }

  Database database() {
    return database;
  }

  Dialect dialect() {
    return dialect;
  }

  List<SourceTable> tables() {
    return tables;
  }

  /** The table of this stream name, else one whose name differs only in case and underscores. */
  Optional<SourceTable> table(String name) {
    return tables.stream()
        .filter(table -> table.name().equals(name) || table.stream().equals(name))
        .findFirst()
        .or(() -> tables.stream().filter(table -> table.isCalled(name)).findFirst());
  }

  @Override
  public void close() throws SQLException {
    database.close();
  }
}
