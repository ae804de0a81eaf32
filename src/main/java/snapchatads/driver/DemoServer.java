package snapchatads.driver;

import java.util.HashMap;
import java.util.Map;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.demo.Simulator;

/**
 * The running simulator behind {@code --demo} and {@code Demo=true}, and settings that reach it.
 */
public record DemoServer(Simulator simulator, Config config) implements AutoCloseable {
  private static final String REQUESTS_PER_SECOND = "1000";

  public static DemoServer start(Config given) {
    Simulator simulator = Simulator.demo();
    Map<String, String> settings = new HashMap<>(simulator.settings());
    String rate = Settings.REQUESTS_PER_SECOND.key();
    settings.put(rate, given.toProperties().getProperty(rate, REQUESTS_PER_SECOND));
    settings.put(Settings.REDIRECT_URI.key(), "https://localhost/signed-in");
    return new DemoServer(
        simulator,
        given
            .without(Settings.JDBC_URL)
            .without(Settings.DRIVER_JAR)
            .without(Settings.ACCESS_TOKEN)
            .overriddenBy(Config.of(settings)));
  }

  @Override
  public void close() {
    simulator.close();
  }
}
