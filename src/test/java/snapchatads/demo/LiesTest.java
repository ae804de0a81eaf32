package snapchatads.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.RawClient;
import snapchatads.testkit.snap.TestSnap;

final class LiesTest {
  private static final String ADS =
      "/adaccounts/a/stats?granularity=DAY&start_time=2026-03-01&end_time=2026-03-04"
          + "&fields=spend&breakdown=ad&limit=3";

  @AutoClose
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-20T12:00:00Z"));

  private final RawClient client = new RawClient(snap.settings());

  @BeforeEach
  void sixAdsSpendOnThreeDays() {
    for (int i = 0; i < 18; i++) {
      snap.account("a").ad("ad" + i / 3).spends("2026-03-0" + (1 + i % 3), 10);
    }
  }

  @Test
  void emptyAndZeroedRepliesSucceedWithoutSpend() {
    for (Fault lie :
        Stream.concat(Fault.emptyShapes().stream(), Stream.of(Fault.empty(), Fault.zeroed()))
            .toList()) {
      snap.heal().when(Calls.statsOf(EntityKind.AD)).always(lie);
      assertThat(spend()).as(lie.toString()).isZero();
    }
  }

  @Test
  void aShortenedReplyKeepsSome() {
    snap.when(Calls.covering("2026-03-03")).always(Fault.shortened());
    assertThat(spend()).isEqualTo(120);
  }

  @Test
  void shiftedPagesMissAnAd() {
    snap.when(Calls.stats()).always(Fault.shiftedPages());
    assertThat(client.stats(ADS).stream().map(ad -> ad.get("id")).distinct()).hasSize(5);
  }

  @Test
  void shiftedDaysComeADayLate() {
    snap.when(Calls.stats()).always(Fault.shiftedDays());
    assertThat(client.stats(ADS).get(0).at("/timeseries/0/start_time").asText())
        .startsWith("2026-03-02");
  }

  @Test
  void otherLevelsWindowsAndMetricsAreSpared() {
    snap.when(Calls.statsOf(EntityKind.AD_ACCOUNT).or(Calls.covering("2026-03-04")))
        .always(Fault.zeroed());
    snap.refuse("swipes", true);
    assertThat(spend()).isEqualTo(180);
    assertThat(client.get(ADS.replace("spend", "spend,swipes")).body()).contains("E1008", "swipes");
  }

  private long spend() {
    return client.pages(ADS).stream()
        .flatMap(page -> page.findValues("spend").stream())
        .mapToLong(JsonNode::asLong)
        .sum();
  }
}
