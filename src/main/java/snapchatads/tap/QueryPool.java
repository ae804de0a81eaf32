package snapchatads.tap;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The threads on which queries run side by side. */
final class QueryPool implements AutoCloseable {
  interface SqlCall<T, R> {
    R run(T item) throws SQLException;
  }

  /** Waits for a task. */
  interface PendingResult<R> {
    R get() throws SQLException;
  }

  private final int count;
  private final ExecutorService threads;

  QueryPool(int count) {
    this.count = count;
    this.threads =
        Executors.newFixedThreadPool(
            count,
            task -> {
              Thread thread = new Thread(task, "tap-worker");
              thread.setDaemon(true);
              return thread;
            });
  }

  int count() {
    return count;
  }

  void start(Runnable task) {
    threads.execute(task);
  }

  /** Starts the task for all items, and gives the results in their order. */
  <T, R> List<PendingResult<R>> each(List<T> items, SqlCall<T, R> task) {
    return items.stream().map(item -> submit(item, task)).toList();
  }

  private <T, R> PendingResult<R> submit(T item, SqlCall<T, R> task) {
    CompletableFuture<R> future = new CompletableFuture<>();
    start(
        () -> {
          try {
            future.complete(task.run(item));
          } catch (SQLException | RuntimeException | Error e) {
            future.completeExceptionally(e);
          }
        });
    return () -> {
      try {
        return future.join();
      } catch (CompletionException e) {
        throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e.getCause());
      }
    };
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
