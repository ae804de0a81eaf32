package snapchatads.driver.scan;

import java.time.Instant;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import snapchatads.api.SnapApi;
import snapchatads.config.Config;
import snapchatads.support.DaemonThreads;
import snapchatads.tables.cache.ReadCache;

/** What the scans of many statements share: the way to Snap, and threads. */
public record ScanResources(
    Config config,
    RowRule rowRule,
    SnapApi api,
    @Nullable ReadCache shared,
    ExecutorService threads)
    implements AutoCloseable {
  /** With {@code now}, all statements also share one look at Snap. */
  public static ScanResources of(Config config, @Nullable Instant now, RowRule rowRule) {
    SnapApi api = new SnapApi(config);
    ReadCache shared = now == null ? null : new ReadCache(api, config, now);
    ExecutorService threads =
        Executors.newCachedThreadPool(DaemonThreads.named("snapchatads-scan"));
    return new ScanResources(config, rowRule, api, shared, threads);
  }

  /** Whether they serve one of the tap's commands, and not a SQL tool. */
  public boolean servesCommand() {
    return shared != null;
  }

  long requests() {
    return api.requestCounts().values().stream().mapToLong(count -> count).sum();
  }

  /** An outage ends a command for good, while a tool's next statement tries again. */
  ReadCache takeSnapshot() {
    if (shared != null) {
      return shared;
    }
    api.resume();
    return new ReadCache(api, config, Instant.now());
  }

  void release(ReadCache snapshot) {
    if (shared == null) {
      snapshot.close();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    api.close();
    if (shared != null) {
      shared.close();
    }
  }
}
