package snapchatads.driver.scan;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.Table;

/**
 * Reads a scan's parts side by side, and hands their rows to the one thread that runs the query.
 * Only that thread starts parts, more of them as it proves to want more, so a LIMIT saves requests.
 */
public final class SplitRunner {
  private static final int MOST_PARTS_AT_ONCE = 32;
  private static final int ROWS_IN_BATCH = 64;
  private static final int BATCHES_IN_QUEUE = 4;

  private sealed interface SplitEvent {}

  private record Planned(List<Split> parts) implements SplitEvent {}

  private record Batch(List<@Nullable Object[]> rows) implements SplitEvent {}

  private record Finished() implements SplitEvent {}

  private record Failed(SQLException error, boolean skippable) implements SplitEvent {}

  private interface SplitWork {
    SplitEvent run() throws SnapException, InterruptedException;
  }

  private final Table table;
  private final Scan scan;
  private final ExecutorService threads;
  private final Runnable checkTimeout;
  private final BlockingQueue<SplitEvent> events = new ArrayBlockingQueue<>(BATCHES_IN_QUEUE);
  private final List<Future<?>> tasks = new ArrayList<>();
  private final Queue<Split> waiting = new ArrayDeque<>();
  private Iterator<@Nullable Object[]> batch = Collections.emptyIterator();
  private int running;
  private int allowed;
  private boolean anyFinished;
  private @Nullable SQLException refusal;
  private volatile boolean stopped;
  private volatile @Nullable Error fatal;
  final AtomicInteger splits = new AtomicInteger();
  final AtomicInteger splitsDone = new AtomicInteger();
  final AtomicLong rowsRead = new AtomicLong();

  SplitRunner(
      Table table, Scan scan, boolean readsAll, ExecutorService threads, Runnable checkTimeout) {
    this.table = table;
    this.scan = scan;
    this.threads = threads;
    this.checkTimeout = checkTimeout;
    allowed = readsAll ? MOST_PARTS_AT_ONCE : 1;
    start(table.name(), () -> new Planned(table.plan(scan)), () -> false);
  }

  /** The next row, or null after the last. */
  public @Nullable Object @Nullable [] next() throws SQLException {
    while (!batch.hasNext() || stopped) {
      if (!awaitEvent()) {
        return null;
      }
    }
    return batch.next();
  }

  /** Ends all requests. Any thread may call it. */
  synchronized void stop() {
    stopped = true;
    tasks.forEach(task -> task.cancel(true));
  }

  private boolean awaitEvent() throws SQLException {
    if (stopped) {
      throw SqlErrors.cancelled();
    }
    while (running < allowed && !waiting.isEmpty()) {
      Split part = waiting.remove();
      Batcher rows = new Batcher();
      start(
          table.name() + " for " + part.parent(),
          () -> rows.readAll(part),
          () -> part.isRefusalExcused(rows.any));
    }
    if (running == 0) {
      if (refusal != null && !anyFinished) {
        throw refusal;
      }
      return false;
    }
    try {
      Error error = fatal;
      if (error != null) {
        throw SqlErrors.reading(table.name(), error);
      }
      checkTimeout.run();
      handle(events.poll(50, TimeUnit.MILLISECONDS));
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      stop();
      throw SqlErrors.cancelled();
    } catch (SQLException | RuntimeException e) {
      stop();
      throw e;
    }
  }

  private void handle(@Nullable SplitEvent event) throws SQLException {
    if (event instanceof Batch rows) {
      batch = rows.rows().iterator();
      rowsRead.addAndGet(rows.rows().size());
    } else if (event instanceof Planned planned) {
      running--;
      waiting.addAll(planned.parts());
      splits.set(waiting.size());
    } else if (event != null) {
      running--;
      splitsDone.incrementAndGet();
      allowed = Math.min(MOST_PARTS_AT_ONCE, allowed * 2);
      if (event instanceof Failed failed) {
        skipOrThrow(failed);
      } else {
        anyFinished = true;
      }
    }
  }

  private void skipOrThrow(Failed failed) throws SQLException {
    if (!failed.skippable() || !SqlErrors.isNotAllowed(failed.error())) {
      throw failed.error();
    }
    refusal = failed.error();
    scan.warn(String.valueOf(refusal.getMessage()));
  }

  private synchronized void start(String what, SplitWork work, BooleanSupplier skippable) {
    if (stopped) {
      return;
    }
    running++;
    tasks.removeIf(Future::isDone);
    tasks.add(
        threads.submit(
            () -> {
              try {
                put(work.run());
              } catch (SnapException | RuntimeException e) {
                put(new Failed(SqlErrors.reading(what, e), skippable.getAsBoolean()));
              } catch (Error e) {
                // There may be no memory left in which to say more.
                fatal = e;
              }
              return null;
            }));
  }

  private void put(SplitEvent event) throws InterruptedException {
    if (stopped) {
      throw new InterruptedException();
    }
    events.put(event);
  }

  private final class Batcher implements Split.RowSink {
    private List<@Nullable Object[]> rows = new ArrayList<>(ROWS_IN_BATCH);
    private boolean any;

    SplitEvent readAll(Split part) throws SnapException, InterruptedException {
      part.reader().read(this);
      flush();
      return new Finished();
    }

    @Override
    public void add(@Nullable Object[] row) throws InterruptedException {
      any = true;
      rows.add(row);
      if (rows.size() == ROWS_IN_BATCH) {
        flush();
      }
    }

    @Override
    public void flush() throws InterruptedException {
      if (!rows.isEmpty()) {
        put(new Batch(rows));
        rows = new ArrayList<>(ROWS_IN_BATCH);
      }
    }
  }
}
