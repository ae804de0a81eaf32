package snapchatads.cli.context;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.cli.console.Stderr;
import snapchatads.cli.console.Stdout;
import snapchatads.config.Config;
import snapchatads.config.ConfigLoader;
import snapchatads.config.Settings;
import snapchatads.demo.Simulator;
import snapchatads.driver.SnapchatAdsDriver;
import snapchatads.driver.h2.TableRegistry;
import snapchatads.source.Source;

/** What every command works with: its streams and its settings, which --demo may redirect. */
public final class CommandContext implements AutoCloseable {
  private static final String DEMO_REQUESTS_PER_SECOND = "1000";

  private final ProcessEnvironment environment;
  private final Stdout stdout;
  private final Stderr stderr;
  private final SharedOptions options;
  private @Nullable Simulator demo;

  public CommandContext(ProcessEnvironment environment, Stderr stderr, SharedOptions options) {
    this.environment = environment;
    this.stdout = new Stdout(environment.stdout());
    this.stderr = stderr;
    this.options = options;
  }

  public ProcessEnvironment environment() {
    return environment;
  }

  public Stdout stdout() {
    return stdout;
  }

  public Stderr stderr() {
    return stderr;
  }

  public SharedOptions options() {
    return options;
  }

  /** Settings for a command that reads data. */
  Config configWithCredentials() {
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

  public Source open(Config config) throws SQLException {
    return Source.open(config, new SnapchatAdsDriver(), environment.clock().instant());
  }

  public Connection connect() throws SQLException {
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
