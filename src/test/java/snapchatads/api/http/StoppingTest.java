package snapchatads.api.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static snapchatads.api.StubServer.ADS;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import snapchatads.api.Ids;
import snapchatads.api.SnapApi;
import snapchatads.api.StubServer;
import snapchatads.api.error.SnapException;
import snapchatads.api.request.Page;

/** Each reply here stalls after its first item. */
@Timeout(20)
class StoppingTest {
  @AutoClose private final StubServer server = new StubServer();
  @AutoClose private final SnapApi api = server.api();
  private final CountDownLatch inBody = new CountDownLatch(1);
  private final Ids reader =
      new Ids() {
        @Override
        public String read(JsonParser parser) throws IOException, SnapException {
          inBody.countDown();
          return super.read(parser);
        }
      };
  private final FutureTask<Page<Ids>> call = new FutureTask<>(() -> api.get(ADS, () -> reader));
  private final Thread caller = new Thread(call);

  @BeforeEach
  void stallHalfway() {
    server.handle(
        exchange -> {
          exchange.sendResponseHeaders(200, 1000);
          exchange.getResponseBody().write(StubServer.bytes("{'ads':[{'ad':{'id':'1'}},"));
          exchange.getResponseBody().flush();
        });
  }

  @Test
  void anInterruptStopsARequestInTheMiddleOfItsBody() throws Exception {
    caller.start();
    inBody.await();

    caller.interrupt();

    assertThatThrownBy(call::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(reader.discarded).isTrue();
    assertThat(server.requests).hasSize(1);
  }

  @Test
  void closingFailsTheCallInProgress() throws Exception {
    caller.start();
    inBody.await();
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> thread.getName().equals("snapchatads-task"))
        .isNotEmpty()
        .allMatch(Thread::isDaemon);

    api.close();

    assertThatThrownBy(call::get).hasMessageContaining("is closed");
    assertThat(reader.discarded).isTrue();
  }

  @Test
  void theTimeoutCoversTheBody() {
    try (SnapApi impatient = server.api("request_timeout", "1")) {
      assertThatThrownBy(() -> impatient.get(ADS.splittable(), Ids::new))
          .hasMessageContaining("no whole reply within 1 s")
          .hasFieldOrPropertyWithValue("kind", SnapException.ErrorKind.TOO_LARGE);
    }
  }
}
