package snapchatads.cli.context;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import snapchatads.cli.console.Stderr;
import snapchatads.cli.console.Stdout;
import snapchatads.config.Config;
import snapchatads.config.ConfigLoader;
import snapchatads.config.Settings;
import snapchatads.driver.DemoServer;
import snapchatads.driver.H2WarmUp;
import snapchatads.driver.SharedClient;
import snapchatads.driver.scan.RowRule;
import snapchatads.driver.schema.TableRegistry;
import snapchatads.source.BundledDriver;
import snapchatads.source.Source;
import snapchatads.source.jdbc.ConnectionFactory;

/** What every command works with: its streams and its settings, which --demo may redirect. */
public record CommandContext(
    ProcessEnvironment environment,
    Stdout stdout,
    Stderr stderr,
    SharedOptions options,
    List<DemoServer> demos)
    implements AutoCloseable {
  public CommandContext(ProcessEnvironment environment, Stderr stderr, SharedOptions options) {
    this(environment, new Stdout(environment.stdout()), stderr, options, new ArrayList<>());
  }

  /** Settings for a command that reads data. */
  public Config configWithCredentials() {
    return options.demo
        ? config(options.configFile)
        : load(options.configFile, Config::missingCredentials, TableRegistry::problems);
  }

  public Config config(@Nullable Path file) {
    return load(file, TableRegistry::problems);
  }

  private Config load(@Nullable Path file, ConfigLoader.ConfigCheck... checks) {
    Config config = ConfigLoader.load(file, environment.variables(), stderr::warn, checks);
    stderr.mask(config.secrets());
    return options.demo ? startDemo(config) : config;
  }

  private Config startDemo(Config config) {
    DemoServer demo = DemoServer.start(config);
    demos.add(demo);
    stderr.info("Demo: the data is invented, and comes from a simulator on this machine.");
    return demo.config();
  }

  /** For a command that will not ask Snap. */
  public Source describe(Config config) throws SQLException {
    return open(config, client -> {});
  }

  public Source open(Config config) throws SQLException {
    return open(config, SharedClient::signInMeanwhile);
  }

  private Source open(Config config, Consumer<SharedClient> first) throws SQLException {
    Instant now = environment.clock().instant();
    return Source.open(config, bundled(now, RowRule.SELECTED_METRICS, first), now);
  }

  /** A connection for the user's SQL. It sees all history: the two dates belong to syncs. */
  public Connection connect(Config config) throws SQLException {
    return Source.connect(
        config.without(Settings.START_DATE).without(Settings.END_DATE),
        bundled(environment.clock().instant(), RowRule.ALL_METRICS, client -> {}));
  }

  /** Connections to the bundled driver that share one look at Snap, while one of them is open. */
  public ConnectionFactory connections(Config config, Instant now) throws SQLException {
    return bundled(now, RowRule.ALL_METRICS, client -> {}).open(config);
  }

  private static BundledDriver bundled(Instant now, RowRule rowRule, Consumer<SharedClient> first) {
    H2WarmUp.await();
    return settings -> {
      SharedClient client = new SharedClient(settings, now, rowRule);
      first.accept(client);
      return client::connect;
    };
  }

  @Override
  public void close() {
    demos.forEach(DemoServer::close);
  }
}
