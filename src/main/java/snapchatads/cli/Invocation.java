package snapchatads.cli;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Config;
import snapchatads.config.ConfigLoader;
import snapchatads.config.Settings;
import snapchatads.demo.Simulator;
import snapchatads.driver.SnapchatAdsDriver;
import snapchatads.driver.Tables;
import snapchatads.tap.source.Source;

/** What every command works with: its streams and its settings, which --demo may redirect. */
final class Invocation implements AutoCloseable {
  private static final String DEMO_REQUESTS_PER_SECOND = "1000";

  private final Environment environment;
  private final Stdout stdout;
  private final Stderr stderr;
  private final SharedOptions options;
  private @Nullable Simulator demo;

  Invocation(Environment environment, Stderr stderr, SharedOptions options) {
    this.environment = environment;
    this.stdout = new Stdout(environment.stdout());
    this.stderr = stderr;
    this.options = options;
  }

  Environment environment() {
    return environment;
  }

  Stdout stdout() {
    return stdout;
  }

  Stderr stderr() {
    return stderr;
  }

  SharedOptions options() {
    return options;
  }

  /** Settings for a command that reads data. */
  Config configWithCredentials() {
    return options.demo
        ? config(options.configFile)
        : load(options.configFile, Config::missingCredentials, Tables::problems);
  }

  Config config(@Nullable Path file) {
    return load(file, Tables::problems);
  }

  private Config load(@Nullable Path file, ConfigLoader.Check... checks) {
    Config config = ConfigLoader.load(file, environment.variables(), stderr::warn, checks);
    stderr.mask(config.secrets());
    return options.demo ? startDemo(config) : config;
  }

  private Config startDemo(Config config) {
    demo = Simulator.demo();
    stderr.info("Demo: the data is invented, and comes from a simulator on this machine.");
    Map<String, String> settings = new HashMap<>(demo.settings());
    String rate = Settings.REQUESTS_PER_SECOND.key();
    settings.put(rate, config.toProperties().getProperty(rate, DEMO_REQUESTS_PER_SECOND));
    settings.putIfAbsent(Settings.REDIRECT_URI.key(), "https://localhost/signed-in");
    return config
        .without(Settings.JDBC_URL)
        .without(Settings.DRIVER_JAR)
        .without(Settings.ACCESS_TOKEN)
        .overriddenBy(Config.of(settings));
  }

  Source open(Config config) throws SQLException {
    return Source.open(config, new SnapchatAdsDriver(), environment.clock().instant());
  }

  Connection connect() throws SQLException {
    String now = environment.clock().instant().toString();
    return Source.connect(
        configWithCredentials().with(Settings.SNAPSHOT, now), new SnapchatAdsDriver());
  }

  @Override
  public void close() {
    if (demo != null) {
      demo.close();
    }
  }
}
