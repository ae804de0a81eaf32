package snapchatads.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static snapchatads.api.StubServer.ADS;

import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import snapchatads.api.error.SnapException.ErrorKind;

@Timeout(120)
class RecoveryTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);

  @AutoClose private final StubServer server = new StubServer();
  @AutoClose private final SnapApi api = server.api();
  private volatile int status;

  RecoveryTest() {
    server.handleProbesToo(
        exchange -> StubServer.send(exchange, status, "{'me':{},'ads':[{'ad':{'id':'1'}}]}"));
  }

  @Test
  void anOutageFailsEveryCallWithoutARequestUntilTheClientResumes() throws Exception {
    status = 503;
    assertOutage();
    status = 200;
    server.requests.clear();

    assertOutage();
    assertThat(server.requests).isEmpty();

    api.resume();
    assertThat(api.get(ADS, Ids::new).items().ids).containsExactly("1");
  }

  @Test
  void aClosedClientDoesNotResume() {
    status = 200;
    api.close();
    api.resume();

    assertThatThrownBy(() -> api.get(ADS, Ids::new)).hasMessageContaining("is closed");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void tellsWhetherSnapAnswers() throws Exception {
    for (int failing : new int[] {503, 401}) {
      status = failing;
      assertThat(api.answersWithin(AMPLE)).isFalse();
    }
    for (int answering : new int[] {200, 403}) {
      status = answering;
      assertThat(api.answersWithin(AMPLE)).isTrue();
    }
    server.handle(exchange -> {});
    assertThat(api.answersWithin(Duration.ofMillis(50))).isFalse();
  }

  private void assertOutage() {
    assertThatThrownBy(() -> api.get(ADS, Ids::new))
        .hasFieldOrPropertyWithValue("kind", ErrorKind.OUTAGE);
  }
}
