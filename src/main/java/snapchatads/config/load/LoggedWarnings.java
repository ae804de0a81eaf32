package snapchatads.config.load;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;
import snapchatads.config.Config;

/** Keeps each new connection from repeating a warning that the user has seen. */
public final class LoggedWarnings {
  private static final Set<String> GIVEN = ConcurrentHashMap.newKeySet();

  private LoggedWarnings() {}

  static void remember(String warning) {
    GIVEN.add(warning);
  }

  public static void logOnce(String warning) {
    if (GIVEN.add(warning)) {
      LoggerFactory.getLogger(Config.class).warn(warning);
    }
  }
}
