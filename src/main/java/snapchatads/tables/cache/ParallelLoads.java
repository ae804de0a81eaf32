package snapchatads.tables.cache;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import snapchatads.api.error.SnapException;
import snapchatads.support.DaemonThreads;

/** Runs loads beside each other, so that Snap's rate limit and not its latency sets their pace. */
public final class ParallelLoads {
  private static final int AT_ONCE = 8;

  private ParallelLoads() {}

  /** The results, in the order of the loads. The first failure ends those that are left. */
  public static <T> List<T> all(List<ReadCache.Loader<T>> loads)
      throws SnapException, InterruptedException {
    ExecutorService pool =
        Executors.newFixedThreadPool(AT_ONCE, DaemonThreads.named("snapchatads-load"));
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result : loads.stream().map(load -> pool.submit(load::load)).toList()) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof SnapException failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
    }
  }
}
