package snapchatads.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import snapchatads.demo.http.Call;
import snapchatads.testkit.Sql;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;

class OutageTest {
  private static final String ADS = "SELECT COUNT(*) FROM ads";

  @AutoClose private final Scene scene = new Scene("a", "b");

  static Stream<Arguments> outages() {
    return Stream.of(
        Arguments.of(Calls.api(), 503),
        Arguments.of(Calls.api(), 401),
        Arguments.of(Calls.token(), 503),
        Arguments.of(Calls.token(), 400));
  }

  @ParameterizedTest
  @MethodSource("outages")
  void afterAnOutageTheNextStatementWorksOnOldAndNewConnections(Predicate<Call> calls, int status)
      throws SQLException {
    scene.snap.when(calls).always(Fault.status(status));
    try (Sql old = new Sql(scene.snap, "")) {
      assertThatThrownBy(() -> old.number(ADS)).hasMessageContaining("answered " + status);

      scene.snap.heal();

      assertThat(old.number(ADS)).isEqualTo(2 * Scene.ADS_IN_ACCOUNT);
      try (Sql fresh = new Sql(scene.snap, "")) {
        assertThat(fresh.number(ADS)).isEqualTo(2 * Scene.ADS_IN_ACCOUNT);
      }
    }
  }

  @Test
  void aSyncFindsAnOutageOnceForAllOfItsStreams() {
    scene.snap.when(Calls.api()).after(2).always(Fault.status(503));

    assertThat(scene.tap().sync().exited(1).errors())
        .singleElement()
        .asString()
        .contains("unavailable");
    assertThat(scene.snap.requests()).filteredOn(sent -> sent.path().endsWith("/me")).hasSize(16);
  }
}
