package snapchatads.config;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** Keeps each new connection from repeating a warning that the user has seen. */
final class LoggedWarnings {
  private static final Set<String> GIVEN = ConcurrentHashMap.newKeySet();

  private LoggedWarnings() {}

  static void remember(String warning) {
    GIVEN.add(warning);
  }

  static void logOnce(String warning) {
    if (GIVEN.add(warning)) {
      LoggerFactory.getLogger(Config.class).warn(warning);
    }
  }
}
