package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.World;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

final class ReconciliationTest {
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-10T20:00:00Z"));
  private final Entity account = snap.account("a1").createdOn("2026-03-01");
  private final Entity ad = account.ad("d1");
  private final Tap tap = Tap.on(snap).select("ad_account_stats_daily", "ad_stats_daily");

  @BeforeEach
  void spendOnThreeFinalDaysAndToday() {
    List.of("2026-03-02", "2026-03-03", "2026-03-04", "2026-03-10")
        .forEach(day -> ad.spends(day, 4_500_000));
  }

  @AfterEach
  void stop() {
    snap.close();
  }

  @Test
  void eachLowerLevelIsComparedOnFinalDays() {
    TapRun run =
        tap.select("campaign_stats_hourly", "ad_stats_daily_by_os", "ad_stats_lifetime")
            .sync()
            .succeeded();

    assertThat(run.summary().get("reconciliation").findValuesAsText("stream"))
        .containsExactly("ad_account_stats_daily", "ad_stats_daily", "campaign_stats_hourly");
    assertThat(run.summary().findValuesAsText("days_compared")).containsExactly("3", "3", "3");
    assertThat(run.summary().findValues("differences")).allMatch(JsonNode::isEmpty);
    assertThat(run.stderr()).contains("in 9 of 9 comparisons");
  }

  @Test
  void eachDayThatDiffersIsNamedWithItsAmount() {
    ad.on("2026-03-02").show("spend", 4_250_000L);
    ad.on("2026-03-04").show("spend", 4_500_001L);
    ad.on("2026-03-10").show("spend", 1L);

    TapRun run = tap.sync().exited(3);

    assertThat(run.errors())
        .singleElement()
        .asString()
        .contains("ad_stats_daily", "a1", "USD: 2026-03-02 by -0.25.");
    assertThat(run.stderr()).contains("in 4 of 6 comparisons");
    assertThat(run.summary().at("/reconciliation/1/differences"))
        .isEqualTo(
            TapRun.parse(
                """
                [{"date": "2026-03-02", "account_spend": 4.500000, "stream_spend": 4.250000},
                 {"date": "2026-03-04", "account_spend": 4.500000, "stream_spend": 4.500001}]
                """));
  }

  @Test
  void spendThatOnlyTheAccountHasIsADifference() {
    account.on("2026-03-05").show("spend", 2_000_000L);

    assertThat(tap.sync().exited(3).errors())
        .hasSize(2)
        .allMatch(error -> error.contains("2026-03-05 by -2."));
  }

  @Test
  void spendNeedNotBeSelected() {
    ad.on("2026-03-02").show("spend", 4_250_000L);
    JsonNode catalog =
        Catalogs.of("{'stream': 'ad_stats_daily', 'schema': {'properties': {'spend_amount': {}}}}");

    assertThat(tap.catalog(catalog).sync().exited(3).errors())
        .singleElement()
        .asString()
        .contains("by -0.25");
  }

  @Test
  void comparingCostsNoRequest() {
    Tap.on(snap).select("ad_account_stats_daily").sync().succeeded();
    TapRun alone = Tap.on(snap).select("ad_stats_daily").sync().succeeded();
    List<String> apart = snap.requests().stream().map(Object::toString).toList();
    snap.clearRequests();

    tap.sync().succeeded();

    assertThat(snap.requests().stream().map(Object::toString))
        .doesNotHaveDuplicates()
        .isSubsetOf(apart);
    assertThat(alone.summary().get("reconciliation")).hasSize(1);
  }

  @Test
  void daysThatWereNotReadInFullAreNoDifference() {
    TapRun limited = tap.set("record_limit", 1).sync().succeeded();
    snap.when(Calls.with("breakdown", "ad")).always(Fault.status(400));
    TapRun failed = tap.sync().exited(3);

    for (TapRun run : List.of(limited, failed)) {
      assertThat(run.summary().findValues("differences")).allMatch(JsonNode::isEmpty);
      assertThat(run.summary().get("reconciliation").findValuesAsText("stream"))
          .doesNotContain("ad_stats_daily");
    }
  }
}
