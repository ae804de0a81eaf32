package snapchatads.demo.leads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.http.Call;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.World;

/** What the simulator refuses of a lead report. */
final class LeadReportsTest {
  private final World world = World.empty().setNow("2026-06-10T19:00:00Z");
  private final Entity account = world.account("a");

  private static Call call(String query) {
    return new Call("POST", "", "/", Call.decode(query), new Headers(), "");
  }

  @ParameterizedTest
  @CsvSource({
    "start_time=2026-05-11T18:59:59Z&end_time=2026-06-01, more than 30 days",
    "start_time=2026-06-02&end_time=2026-06-01, must be after",
    "start_time=2026-06-01, end_time",
    "start_time=2026-06-01&end_time=2026-06-02&async_format=pdf, async_format",
    "start_time=2026-06-01&end_time=2026-06-02&fields=spend, not supported"
  })
  void aWrongStart(String query, String cause) {
    assertThatThrownBy(() -> LeadReports.start(call(query), account)).hasMessageContaining(cause);
  }

  @Test
  void anotherAccountsRunAndAnExpiredLink() {
    String run = "report_run_id=ASYNC_STATS:1780000000:1780100000:a";
    long now = world.now().getEpochSecond();

    assertThatThrownBy(() -> LeadReports.status(call(run), world.account("b")))
        .hasMessageContaining("No such");
    assertThat(LeadReports.file(call(run + "&expires=" + now), world).status()).isEqualTo(200);
    assertThat(LeadReports.file(call(run + "&expires=" + (now - 1)), world).status())
        .isEqualTo(403);
  }
}
