package snapchatads.api.retry;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.api.StubServer.ADS;

import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import snapchatads.api.Ids;
import snapchatads.api.SnapApi;
import snapchatads.api.StubServer;
import snapchatads.api.request.Page;

@Timeout(120)
class ThrottlingTest {
  @AutoClose private final StubServer server = new StubServer();
  @AutoClose private final SnapApi api = server.api("requests_per_second", "100000");

  @AutoClose("shutdownNow")
  private final ExecutorService threads = Executors.newCachedThreadPool();

  // Backoff shrinks with the configured rate, but the server's window does not.
  @Test
  void aSecondOfRefusalsIsNoOutageHoweverHighTheConfiguredRate() throws Exception {
    AtomicReference<Long> firstRequest = new AtomicReference<>();
    server.handleProbesToo(
        exchange -> {
          firstRequest.compareAndSet(null, System.nanoTime());
          Duration open = Duration.ofNanos(System.nanoTime() - firstRequest.get());
          int status = open.toSeconds() < 1 ? 429 : 200;
          StubServer.send(exchange, status, "{'me':{},'ads':[{'ad':{'id':'1'}}]}");
        });
    Callable<Page<Ids>> call = () -> api.get(ADS, Ids::new);

    for (Future<Page<Ids>> page : threads.invokeAll(Collections.nCopies(8, call))) {
      assertThat(page.get().items().ids).containsExactly("1");
    }
  }
}
