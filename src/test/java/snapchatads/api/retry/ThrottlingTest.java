package snapchatads.api.retry;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.api.StubServer.ADS;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import snapchatads.api.Ids;
import snapchatads.api.SnapApi;
import snapchatads.api.StubServer;
import snapchatads.api.request.Page;

class ThrottlingTest {
  @AutoClose private final StubServer server = new StubServer();
  @AutoClose private final SnapApi api = server.api("requests_per_second", "100000");

  @AutoClose("shutdownNow")
  private final ExecutorService threads = Executors.newCachedThreadPool();

  // Backoff shrinks with the configured rate, but the server's window does not.
  @Test
  void aSecondOfRefusalsIsNoOutageHoweverHighTheConfiguredRate() throws Exception {
    long reopens = System.nanoTime() + Duration.ofSeconds(1).toNanos();
    server.handleProbesToo(
        exchange -> {
          int status = System.nanoTime() - reopens < 0 ? 429 : 200;
          StubServer.send(exchange, status, "{'me':{},'ads':[{'ad':{'id':'1'}}]}");
        });
    Callable<Page<Ids>> call = () -> api.get(ADS, Ids::new);

    for (Future<Page<Ids>> page : threads.invokeAll(Collections.nCopies(8, call))) {
      assertThat(page.get().items().ids).containsExactly("1");
    }
  }

  // Behind all slices, each waiting out a Retry-After, the probe would find an outage hours late.
  @Test
  void theProbeDoesNotWaitForThoseInTheQueue() throws Exception {
    RateLimiter limiter = new RateLimiter(2, RateLimiter.SYSTEM_CLOCK, () -> false);
    List<Thread> queued = new CopyOnWriteArrayList<>();
    for (int i = 0; i < 48; i++) {
      Future<Long> unused =
          threads.submit(
              () -> {
                queued.add(Thread.currentThread());
                return limiter.acquire();
              });
    }
    while (queued.size() < 48
        || queued.stream().anyMatch(each -> each.getState() == Thread.State.RUNNABLE)) {
      Thread.sleep(10);
    }

    assertThat(limiter.acquireFirst()).isLessThan(24);
  }
}
