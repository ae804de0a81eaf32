package snapchatads.tap;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The threads on which queries run side by side. */
final class Workers implements AutoCloseable {
  interface Task<T, R> {
    R run(T item) throws SQLException;
  }

  /** Waits for a task. */
  interface Result<R> {
    R get() throws SQLException;
  }

  private final int count;
  private final ExecutorService threads;

  Workers(int count) {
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
  <T, R> List<Result<R>> each(List<T> items, Task<T, R> task) {
    return items.stream().map(item -> submit(item, task)).toList();
  }

  private <T, R> Result<R> submit(T item, Task<T, R> task) {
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
