package snapchatads.api;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.api.StubServer.ADS;

import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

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
}
