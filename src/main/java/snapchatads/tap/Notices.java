package snapchatads.tap;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;
import snapchatads.tap.Outcome.Notice;

/** A run's warnings and failures, each logged as it comes and said once. */
final class Notices {
  private final Logger log;
  private final List<Notice> warnings = new ArrayList<>();
  private final List<Notice> failures = new ArrayList<>();
  private final Set<String> said = new HashSet<>();

  Notices() {
    this(LoggerFactory.getLogger(Notices.class));
  }

  private Notices(Logger log) {
    this.log = log;
  }

  static Notices unlogged() {
    return new Notices(NOPLogger.NOP_LOGGER);
  }

  synchronized void warn(@Nullable String stream, @Nullable String parentId, String message) {
    if (said.add(message)) {
      log.warn(message);
      warnings.add(new Notice(stream, parentId, message));
    }
  }

  synchronized void fail(@Nullable String stream, @Nullable String parentId, String message) {
    log.error(message);
    failures.add(new Notice(stream, parentId, message));
  }

  synchronized List<Notice> warnings() {
    return List.copyOf(warnings);
  }

  synchronized List<Notice> failures() {
    return List.copyOf(failures);
  }
}
