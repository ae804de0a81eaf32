package snapchatads.tap.result;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import snapchatads.tap.result.SyncResult.Notice;

/** A run's warnings and failures, each logged as it comes and said once. */
public final class RunLog {
  private final Logger log;
  private final List<Notice> warnings = new ArrayList<>();
  private final List<Notice> failures = new ArrayList<>();
  private final Set<String> said = new HashSet<>();

  private final SpendTally spend = new SpendTally();

  public RunLog(Logger log) {
    this.log = log;
  }

  public SpendTally spend() {
    return spend;
  }

  public void warn(@Nullable String stream, @Nullable String parentId, String message) {
    warn(new Notice(stream, parentId, message, false));
  }

  /** A warning that numbers are missing or in doubt. */
  public void doubt(@Nullable String stream, @Nullable String parentId, String message) {
    warn(new Notice(stream, parentId, message, true));
  }

  private synchronized void warn(Notice notice) {
    if (said.add(notice.message())) {
      log.warn(notice.message());
      warnings.add(notice);
    }
  }

  public synchronized void fail(
      @Nullable String stream, @Nullable String parentId, String message) {
    if (said.add(message)) {
      log.error(message);
      failures.add(new Notice(stream, parentId, message, true));
    }
  }

  public synchronized List<Notice> warnings() {
    return List.copyOf(warnings);
  }

  public synchronized List<Notice> failures() {
    return List.copyOf(failures);
  }
}
