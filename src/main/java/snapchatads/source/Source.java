package snapchatads.source;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.Predicate;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.source.cdata.CDataDialect;
import snapchatads.source.cdata.CDataSettings;
import snapchatads.source.external.ExternalDriver;
import snapchatads.source.external.GenericDialect;
import snapchatads.source.external.Vendor;
import snapchatads.source.jdbc.ConnectionFactory;
import snapchatads.source.jdbc.Dialect;
import snapchatads.source.jdbc.QueryRunner;
import snapchatads.source.schema.SourceTable;
import snapchatads.support.NameMatcher;

/** What a run reads from: a driver, its tables, the settings in force, and one instant as now. */
public record Source(
    Config config, Instant now, QueryRunner database, Dialect dialect, List<SourceTable> tables)
    implements AutoCloseable {
  private static final String BUNDLED_URL = "jdbc:snapchatads:";

  private static Source of(
      Config config,
      Instant now,
      ConnectionFactory connector,
      Function<QueryRunner, Dialect> dialects)
      throws SQLException {
    QueryRunner database = new QueryRunner(connector);
    try {
      Dialect dialect = dialects.apply(database);
      return new Source(config, now, database, dialect, dialect.tables());
    } catch (RuntimeException e) {
      try (database) {
        throw e;
      }
    }
  }

  public static Source open(Config config, BundledDriver bundled, Instant now) throws SQLException {
    ExternalDriver external = ExternalDriver.load(config).orElse(null);
    if (external == null) {
      return openBundled(config.without(Settings.DRIVER_JAR), bundled, now);
    }
    try {
      if (external.vendor() != Vendor.CDATA) {
        return of(
            config, now, external, database -> new GenericDialect(database, external.vendor()));
      }
      CDataSettings settings = new CDataSettings(config);
      settings.warnOfIdleSettings();
      Config effective = capped(settings.accounts(), settings.maxRows());
      return of(effective, now, external, database -> new CDataDialect(database, now, settings));
    } catch (SQLException | RuntimeException e) {
      external.unload();
      throw e;
    }
  }

  private static Source openBundled(Config config, BundledDriver bundled, Instant now)
      throws SQLException {
    // Dates, accounts and attribution in the connection string must steer the bookmarks too.
    Config merged = config.overriddenBy(ofUrl(config, new Properties()));
    Config effective = capped(merged, merged.get(Settings.MAX_ROWS));
    // The tap names the parent in each query, and must see all accounts to say which exist.
    Properties properties =
        effective
            .without(Settings.MAX_ROWS)
            .without(Settings.AD_ACCOUNT_IDS)
            .without(Settings.EXCLUDE_AD_ACCOUNT_IDS)
            .without(Settings.ORG_ACCOUNT_IDS)
            .toProperties();
    ConnectionFactory connections = bundled.open(Config.ofConnection(BUNDLED_URL, properties));
    return of(effective, now, connections, BundledDialect::new);
  }

  private static Config ofUrl(Config config, Properties others) {
    return Config.ofConnection(config.find(Settings.JDBC_URL).orElse(BUNDLED_URL), others);
  }

  /** Under MaxRows, as under a record limit, no bookmark may move. */
  private static Config capped(Config config, long maxRows) {
    long limit = config.get(Settings.RECORD_LIMIT);
    return maxRows > 0 && maxRows < (limit == 0 ? Long.MAX_VALUE : limit)
        ? config.with(Settings.RECORD_LIMIT, Long.toString(maxRows))
        : config;
  }

  /** One connection, for the user's own SQL. */
  public static Connection connect(Config config, BundledDriver bundled) throws SQLException {
    ExternalDriver external = ExternalDriver.load(config).orElse(null);
    if (external == null) {
      return bundled.open(ofUrl(config, config.toProperties())).connect();
    }
    try {
      return external.connect();
    } catch (SQLException | RuntimeException e) {
      external.unload();
      throw e;
    }
  }

  /** The one table that this name fits best: exactly, but for case, or but for underscores too. */
  public Optional<SourceTable> table(String name) {
    List<Predicate<SourceTable>> fits =
        List.of(
            table -> table.stream().equals(name),
            table -> table.name().equals(name),
            table -> table.name().equalsIgnoreCase(name),
            table -> name.equalsIgnoreCase(table.otherName()),
            table -> NameMatcher.fold(table.name()).equals(NameMatcher.fold(name)),
            table -> table.isCalled(name));
    for (Predicate<SourceTable> fit : fits) {
      List<SourceTable> found = tables.stream().filter(fit).toList();
      if (!found.isEmpty()) {
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** A table that the tap itself needs, with these columns. */
  public SourceTable require(String name, String... columns) {
    return SourceTable.require(table(name), name, columns);
  }

  @Override
  public void close() throws SQLException {
    database.close();
  }
}
