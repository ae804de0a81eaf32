package snapchatads.driver.h2;

import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.h2.command.Command;
import org.h2.command.CommandContainer;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.h2.table.TableFilter;
import org.jspecify.annotations.Nullable;
import snapchatads.driver.scan.ScanResources;
import snapchatads.driver.scan.SplitRunner;
import snapchatads.driver.scan.SqlErrors;
import snapchatads.tables.Filters;
import snapchatads.tables.Scan;
import snapchatads.tables.Table;
import snapchatads.tables.cache.ReadCache;

/**
 * What one statement has under way. H2 never tells a cursor that its result was closed, so the
 * statement ends its requests through this.
 */
public final class StatementRun {
  /** Enough to spare a second read of a subquery's table, too few to strain the heap. */
  private static final long SPARE_VALUES = 1_000_000;

  private final H2Database database;
  private final ScanResources resources;
  private final SessionLocal session;
  private final Set<TableFilter> planned = new HashSet<>();
  // To H2 all these indexes are equal, as they have no id.
  private final IdentityHashMap<ScanIndex, RepeatableScan> scans = new IdentityHashMap<>();
  private final List<SplitRunner> runners = new ArrayList<>();
  private final Set<String> warned = new HashSet<>();
  private @Nullable SQLWarning warnings;
  private int tableUses;
  private boolean exemptFromMaxRows;
  private boolean stopped;
  private @Nullable ReadCache snapshot;

  public StatementRun(H2Database database, ScanResources resources, SessionLocal session) {
    this.database = database;
    this.resources = resources;
    this.session = session;
  }

  /**
   * Plans the statement, to see that it is one query. H2's rights would let a temporary table and a
   * new password pass.
   */
  public void requireQuery(String sql) throws SQLException {
    planned.clear();
    exemptFromMaxRows = false;
    database.attach(session, this);
    session.lock();
    try (Command command = session.prepareLocal(sql)) {
      if (!(command instanceof CommandContainer) || !command.isQuery()) {
        throw SqlErrors.readOnly();
      }
    } catch (DbException e) {
      throw e.getSQLException();
    } finally {
      session.unlock();
    }
    tableUses = planned.size();
  }

  void planned(TableFilter use, boolean exempt) {
    planned.add(use);
    exemptFromMaxRows |= exempt;
  }

  /** A cap on rows would falsify a sum, and hide tables and columns. */
  public boolean isExemptFromMaxRows() {
    return exemptFromMaxRows;
  }

  /** How much a scan may keep in case it is repeated. The only one of a statement is not. */
  long spareValues() {
    return tableUses > 1 ? SPARE_VALUES : 0;
  }

  /** Ends the last run, so that the next sees new data. */
  public synchronized void beginRun() {
    stop();
    stopped = false;
    scans.clear();
    clearWarnings();
    database.attach(session, this);
    session.getDatabase().getNextModificationDataId();
    session.setLazyQueryExecution(true);
  }

  synchronized RepeatableScan scanOf(ScanIndex index) {
    if (stopped) {
      throw DbException.convert(SqlErrors.cancelled());
    }
    return scans.computeIfAbsent(index, unused -> new RepeatableScan(index, this));
  }

  synchronized SplitRunner read(
      Table table, Set<String> columns, Filters filters, boolean readsAll) {
    if (stopped) {
      throw DbException.convert(SqlErrors.cancelled());
    }
    if (snapshot == null) {
      snapshot = resources.takeSnapshot();
    }
    Scan scan = new Scan(snapshot, columns, filters, this::warn);
    SplitRunner runner =
        new SplitRunner(table, scan, readsAll, resources.threads(), session::checkCanceled);
    runners.add(runner);
    return runner;
  }

  public synchronized void stop() {
    stopped = true;
    runners.forEach(SplitRunner::stop);
    runners.clear();
    scans.clear();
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
