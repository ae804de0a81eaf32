package snapchatads.support;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Work side by side, whose failures reach the caller as they were thrown. */
public final class Parallel {
  /** The work for one item. */
  public interface ItemWork<T, R, E extends Exception> {
    R run(T item) throws E, InterruptedException;
  }

  private Parallel() {}

  /**
   * The results in the items' order. The first failure in that order interrupts the rest, and is
   * thrown once it has ended.
   */
  @SuppressWarnings("unchecked") // The work throws no other checked exception.
  public static <T, R, E extends Exception> List<R> map(
      Collection<T> items, int atOnce, ItemWork<T, R, E> work) throws E, InterruptedException {
    ExecutorService pool =
        Executors.newFixedThreadPool(atOnce, DaemonThreads.named("snapchatads-work"));
    try {
      List<R> results = new ArrayList<>();
      for (Future<R> result :
          items.stream().map(item -> pool.submit(() -> work.run(item))).toList()) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException e) {
      throw (E) checkedCause(e);
    } finally {
      pool.shutdownNow();
      pool.awaitTermination(1, TimeUnit.MINUTES);
    }
  }

  /** What another thread threw. An unchecked one is thrown on. */
  public static Exception checkedCause(ExecutionException failure) {
    if (failure.getCause() instanceof Error error) {
      throw error;
    } else if (failure.getCause() instanceof RuntimeException unchecked) {
      throw unchecked;
    }
    return (Exception) Objects.requireNonNull(failure.getCause());
  }
}
