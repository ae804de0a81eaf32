package snapchatads.source.external;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.source.cdata.CDataSettings;
import snapchatads.source.jdbc.ConnectionFactory;
import snapchatads.source.schema.SourceException;
import snapchatads.source.schema.SourceException.Reach;
import snapchatads.support.InputException;

/** A driver other than the bundled one. It gets the user's URL unchanged. */
public final class ExternalDriver implements ConnectionFactory {
  private static final Logger LOG = LoggerFactory.getLogger(ExternalDriver.class);

  /** H2's codes for a URL that it cannot parse. Its messages quote pieces of it. */
  private static final Set<String> H2_MALFORMED = Set.of("90046", "90066", "90113");

  private final Config config;
  private final String url;
  private final Vendor vendor;
  private final Driver driver;
  private final @Nullable DriverJar jar;
  private volatile String quote = "[";

  private ExternalDriver(Config config, String url, Driver driver, @Nullable DriverJar jar) {
    this.config = config;
    this.url = url;
    this.vendor = Vendor.of(url);
    this.driver = driver;
    this.jar = jar;
  }

  /** Empty if the settings call for the bundled driver, be it by naming its jar. */
  public static Optional<ExternalDriver> load(Config config) throws SQLException {
    if (config.usesBundledDriver()) {
      return Optional.empty();
    }
    String url = CDataSettings.url(config);
    String prefix = url.replaceFirst("(?is)^(jdbc:(?:cdata:)?\\w*:?).*", "$1");
    String rest = url.substring(prefix.length());
    // Drivers quote a URL that they cannot parse, and there a secret may stand anywhere.
    if (rest.contains("=") || rest.contains("@")) {
      config.secrets().add(rest);
    }

    Optional<Path> path = config.find(Settings.DRIVER_JAR);
    if (path.isEmpty()) {
      if (Vendor.of(url) != Vendor.H2) {
        throw new InputException(
            "No driver for jdbc_url (%s...) is built in. Set driver_jar to that driver's jar."
                .formatted(prefix));
      }
      return Optional.of(
          new ExternalDriver(config, url, DriverManager.getDriver("jdbc:h2:"), null));
    }
    DriverJar jar = new DriverJar(path.get());
    try {
      Driver driver = jar.driverFor(url, prefix);
      if (driver.getClass().getName().equals("snapchatads.driver.SnapchatAdsDriver")) {
        jar.close();
        return Optional.empty();
      }
      return Optional.of(new ExternalDriver(config, url, driver, jar));
    } catch (RuntimeException e) {
      jar.close();
      throw e;
    }
  }

  public Vendor vendor() {
    return vendor;
  }

  /** Only for a driver that did not get to work: one that did may need its jar until the exit. */
  public void unload() {
    if (jar != null) {
      jar.close();
    }
  }

  @Override
  public Connection connect() throws SQLException {
    Connection connection = open();
    try {
      if (vendor != Vendor.CDATA) {
        setUp(connection);
      }
      return connection;
    } catch (SQLException | RuntimeException e) {
      try (connection) {
        throw e;
      }
    }
  }

  private Connection open() throws SQLException {
    Properties properties =
        vendor == Vendor.CDATA ? new CDataSettings(config).credentials() : vendor.properties(url);
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    Connection connection;
    try {
      thread.setContextClassLoader(jar == null ? own : jar.loader());
      connection = driver.connect(url, properties);
    } catch (SQLException | RuntimeException e) {
      if (vendor == Vendor.H2
          && e instanceof SQLException sql
          && H2_MALFORMED.contains(String.valueOf(sql.getSQLState()))) {
        throw malformed();
      }
      String problem = "Cannot connect: %s. Check jdbc_url.".formatted(words(e));
      throw unlessUnlicensed(e, problem, "08001");
    } catch (LinkageError e) {
      throw Objects.requireNonNull(jar).unloadable(e);
    } finally {
      thread.setContextClassLoader(own);
    }
    if (connection == null) {
      throw malformed();
    }
    return connection;
  }

  private static InputException malformed() {
    return new InputException(
        "jdbc_url is malformed, or holds a setting that the driver does not know. Compare it with"
            + " the driver's manual.");
  }

  private void setUp(Connection connection) throws SQLException {
    quote = Objects.toString(connection.getMetaData().getIdentifierQuoteString(), "").strip();
    for (String sql : vendor.setUp()) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
      }
    }
    // PostgreSQL streams only inside a transaction.
    if (connection.getMetaData().supportsTransactions()) {
      connection.setAutoCommit(false);
    }
  }

  /** A driver without a quote character takes names as they are, so only a plain one may pass. */
  @Override
  public String quote(String name) {
    if (quote.isEmpty() && name.matches("\\w+")) {
      return name;
    }
    String open = quote.isEmpty() ? "\"" : quote.substring(0, 1);
    String close = open.equals("[") ? "]" : open;
    return open + name.replace(close, close + close) + close;
  }

  @Override
  public void prepare(PreparedStatement statement, List<Object> parameters) throws SQLException {
    ConnectionFactory.super.prepare(
        statement, parameters.stream().map(ExternalDriver::classic).toList());
    try {
      statement.setFetchSize(Vendor.FETCH_SIZE);
    } catch (SQLException e) {
      LOG.debug("The driver refuses the fetch size, which is only a hint.", e);
    }
  }

  /** Not every driver binds java.time. */
  private static Object classic(Object value) {
    if (value instanceof Instant time) {
      return Timestamp.from(time);
    }
    return value instanceof LocalDate date ? Date.valueOf(date) : value;
  }

  /** Frees the read's locks. After a failed query, PostgreSQL takes no other until this. */
  @Override
  public void release(Connection connection) {
    try {
      if (vendor != Vendor.CDATA && !connection.getAutoCommit()) {
        connection.rollback();
      }
    } catch (SQLException e) {
      LOG.debug("The transaction could not be ended.", e);
    }
  }

  /** A table that may not be read is a failure here, not an account to pass over. */
  @Override
  public SourceException explain(SQLException failure) {
    SQLException explained = unlessUnlicensed(failure, words(failure) + ".", failure.getSQLState());
    Reach kind = Reach.of(explained);
    boolean forbidden = vendor != Vendor.CDATA && kind == Reach.REFUSED;
    return new SourceException(
        forbidden ? Reach.FAILED : kind, String.valueOf(explained.getMessage()), false, explained);
  }

  /** The failure with this message and state, unless it is about the driver's licence. */
  private SQLException unlessUnlicensed(Exception failure, String problem, @Nullable String state) {
    String message = String.valueOf(failure.getMessage()).toLowerCase(Locale.ROOT);
    if (!message.matches("(?s).*(valid licen[cs]e|licen[cs]e (has |is )?(expired|invalid)).*")) {
      return new SQLException(problem, state, failure);
    }
    String advice =
        "Put its .lic file beside the jar, or remove driver_jar to use the bundled driver.";
    return new SQLException(
        "The driver has no valid licence: " + words(failure) + ". " + advice, "28000", failure);
  }

  /** The first line of the driver's message, with no secret and no full stop. */
  private String words(Exception failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    return config
        .secrets()
        .mask(message.strip())
        .replaceFirst("(?s)(; SQL statement:)?\\R.*", "")
        .replaceFirst("\\.?( \\[\\d+-\\d+])?$", "");
  }
}
