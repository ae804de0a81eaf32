package snapchatads.driver.scan;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import snapchatads.api.SnapApi;
import snapchatads.config.Config;
import snapchatads.support.DaemonThreads;
import snapchatads.tables.cache.ReadCache;

/** What the scans of many statements share: the way to Snap, and threads. */
public final class ScanResources implements AutoCloseable {
  private final Config config;
  private final RowRule rowRule;
  private final SnapApi api;
  private final @Nullable ReadCache shared;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(DaemonThreads.named("snapchatads-scan"));

  /** With {@code now}, all statements also share one look at Snap. */
  public ScanResources(Config config, @Nullable Instant now, RowRule rowRule) {
    this.rowRule = rowRule;
    this.config = config;
    api = new SnapApi(config);
    shared = now == null ? null : new ReadCache(api, config, now);
  }

  public Config config() {
    return config;
  }

  /** Whether they serve one of the tap's commands, and not a SQL tool. */
  public boolean servesCommand() {
    return shared != null;
  }

  public boolean snapAnswersWithin(Duration time) throws InterruptedException {
    return api.answersWithin(time);
  }

  public void signInMeanwhile() {
    threads.execute(api::signIn);
  }

  RowRule rowRule() {
    return rowRule;
  }

  long requests() {
    return api.requestCounts().values().stream().mapToLong(count -> count).sum();
  }

  ExecutorService threads() {
    return threads;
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
