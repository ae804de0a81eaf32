package snapchatads.driver.scan;

import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.support.Progress;
import snapchatads.tables.Column;
import snapchatads.tables.Filters;
import snapchatads.tables.Scan;
import snapchatads.tables.Table;
import snapchatads.tables.cache.ReadCache;

/**
 * What one execution of a statement has under way. H2 never tells a cursor that its result was
 * closed, so the statement ends its requests through this.
 */
public final class StatementRun {
  private final ScanResources resources;
  private final List<SplitRunner> runners = new ArrayList<>();
  private final Set<String> warned = new HashSet<>();
  private @Nullable SQLWarning warnings;
  private boolean stopped;
  private @Nullable ReadCache snapshot;

  public StatementRun(ScanResources resources) {
    this.resources = resources;
  }

  /**
   * Starts a scan.
   *
   * @param readsAll whether no LIMIT can end it early
   * @param inView whether a report view reads it, whose rows depend on its own metrics alone
   */
  public synchronized SplitRunner read(
      Table table,
      Set<String> used,
      Filters filters,
      boolean readsAll,
      boolean inView,
      Runnable checkTimeout) {
    if (snapshot == null) {
      snapshot = resources.takeSnapshot();
    }
    Set<String> columns = new HashSet<>(used);
    if (resources.rowRule() == RowRule.ALL_METRICS && !inView) {
      table.columns().stream()
          .filter(column -> column.role() == Column.Role.METRIC)
          .forEach(column -> columns.add(column.name()));
    }
    Scan scan = new Scan(snapshot, columns, filters, this::warn);
    SplitRunner runner = new SplitRunner(table, scan, readsAll, resources.threads(), checkTimeout);
    runners.add(runner);
    if (stopped) {
      stop();
    }
    return runner;
  }

  public synchronized Progress progress() {
    return new Progress(
        runners.stream().mapToInt(each -> each.splitsDone.get()).sum(),
        runners.stream().mapToInt(each -> each.splits.get()).sum(),
        runners.stream().mapToLong(each -> each.rowsRead.get()).sum(),
        resources.requests());
  }

  public synchronized void stop() {
    stopped = true;
    runners.forEach(SplitRunner::stop);
    if (snapshot != null) {
      resources.release(snapshot);
      snapshot = null;
    }
  }

  private synchronized void warn(SQLWarning warning) {
    if (warned.add(String.valueOf(warning.getMessage()))) {
      if (warnings == null) {
        warnings = warning;
      } else {
        warnings.setNextWarning(warning);
      }
    }
  }

  public synchronized @Nullable SQLWarning warnings() {
    return warnings;
  }

  public synchronized void clearWarnings() {
    warned.clear();
    warnings = null;
  }
}
