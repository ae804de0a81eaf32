package snapchatads.tap;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import snapchatads.support.DaemonThreads;

/** The threads on which queries run side by side. */
final class QueryPool implements AutoCloseable {
  private final int count;
  private final ExecutorService threads;

  QueryPool(int count) {
    this.count = count;
    this.threads = Executors.newFixedThreadPool(count, DaemonThreads.named("tap-worker"));
  }

  int count() {
    return count;
  }

  void start(Runnable task) {
    threads.execute(task);
  }

  /** Starts the task for all items. Each result waits for its task, and throws what that threw. */
  <T, R> List<Supplier<R>> each(List<T> items, Function<T, R> task) {
    return items.stream()
        .map(item -> CompletableFuture.supplyAsync(() -> task.apply(item), threads))
        .<Supplier<R>>map(future -> () -> join(future))
        .toList();
  }

  private static <R> R join(CompletableFuture<R> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
