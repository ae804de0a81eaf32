package snapchatads.acceptance.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;
import snapchatads.testkit.snap.Variant;

/** The count of requests decides the time, and no saving may cost a row. */
final class RequestsTest {
  private static final String NOW = "2026-06-30T18:00:00Z";

  @Test
  void requestsFollowAccountsWindowsAndPages() {
    WorldPlan plan = new WorldPlan().now(NOW).accounts(2).perAccount(4, 8, 420).idleShare(0.99);
    try (TestSnap snap = TestSnap.start(plan.zones("Europe/Oslo"))) {
      Tap tap = Tap.on(snap).startDate("2026-05-02");
      TapRun first = tap.sync().succeeded();

      int lists = 2 + 2 * 4;
      int forWindow = 2 * (1 + 1 + 1 + 3);
      assertThat(snap.requests()).hasSize(lists + 2 * forWindow);

      snap.clearRequests().world().setNow("2026-07-01T18:00:00Z");
      tap.state(first.lastState()).sync().succeeded();
      assertThat(snap.requests()).hasSize(lists + forWindow);
    }
  }

  @Test
  void onlySelectedMetricsAreAskedFor() {
    String catalog =
        """
        {"streams": [{"tap_stream_id": "ad_stats_daily", "schema": {"properties": {"swipes": {}}}}]}
        """;
    try (TestSnap snap = TestSnap.start(new WorldPlan().now(NOW))) {
      Tap.on(snap).startDate("2026-06-20").file("--catalog", catalog).sync().succeeded();

      assertThat(snap.requests(Calls.breakdown()))
          .extracting(request -> request.parameter("fields"))
          .containsOnly("impressions,swipes,spend");
    }
  }

  @Test
  void aRefusedSquadBreakdownFallsBackToTheCampaignsThatDelivered() {
    try (TestSnap snap = TestSnap.start(World.empty().setNow(NOW))) {
      snap.play(Variant.AD_SQUAD_BREAKDOWN_ON_ACCOUNT_REFUSED);
      snap.account("a").campaign("idle").adSquad("s1").ad("ad");
      snap.account("a").campaign("busy").adSquad("s2").spends("2026-06-21", 9);

      TapRun run = Tap.on(snap).startDate("2026-06-20").select("ad_squad_stats_daily").sync();

      assertThat(run.succeeded().records("ad_squad_stats_daily"))
          .extracting("id", "spend")
          .containsExactly(tuple("s2", 9L));
      assertThat(snap.requests(Calls.with("breakdown", "adsquad")))
          .extracting(TestSnap.LoggedRequest::path)
          .as("refused, refused without the metrics too, and by campaign")
          .containsExactly(
              "/v1/adaccounts/a/stats", "/v1/adaccounts/a/stats", "/v1/campaigns/busy/stats");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLongTailIsReadByCampaignWithoutLosingLateOrDeletedOnes(boolean deletedPathIsGone) {
    try (TestSnap snap = TestSnap.start(World.empty().setNow(NOW))) {
      Entity account = snap.account("a");
      for (int i = 0; i < 2000; i++) {
        account.campaign("c" + i / 100).adSquad("s" + i / 100).ad("ad" + i);
      }
      account.campaign("c0").ad("ad0").spends("2026-06-21", 1);
      account.campaign("c1").ad("ad100").on("2026-06-22").set("conversion_purchases", 2);
      account.campaign("c2").ad("ad200").spends("2026-06-23", 3);
      account.campaign("c2").delete();
      if (deletedPathIsGone) {
        snap.when(call -> call.path().equals("/v1/campaigns/c2/stats")).always(Fault.status(404));
      }

      TapRun run = Tap.on(snap).startDate("2026-06-20").select("ad_stats_daily").sync();

      assertThat(run.succeeded().records("ad_stats_daily"))
          .extracting("id", "spend", "conversion_purchases")
          .containsExactlyInAnyOrder(
              tuple("ad0", 1L, 0L), tuple("ad100", 0L, 2L), tuple("ad200", 3L, 0L));
      assertThat(snap.requests(Calls.stats())).hasSize(2 + 3 + (deletedPathIsGone ? 10 : 0));
    }
  }

  @Test
  void idleDeletedAdsCostNoRequest() {
    try (TestSnap snap = TestSnap.start(World.empty().setNow(NOW))) {
      snap.play(Variant.IDLE_ENTITIES_LEFT_OUT);
      snap.account("a").ad("live").spends("2026-06-21", 1_000_000);
      for (int i = 0; i < 50; i++) {
        snap.account("a").ad("gone" + i).delete();
      }

      Tap.on(snap).startDate("2026-05-02").select("ad_stats_daily").sync().succeeded();

      assertThat(snap.requests(Calls.stats())).as("two windows and their witnesses").hasSize(4);
    }
  }

  @Test
  void idleYearsCostTwoRequestsEach() {
    try (TestSnap snap = TestSnap.start(World.empty().setNow(NOW))) {
      Entity ad = snap.account("a").createdOn("2018-03-01").ad("ad");
      ad.spends("2019-12-31", 1).spends("2026-06-21", 3);
      ad.on("2020-01-01").set("conversion_purchases", 2);

      TapRun run = Tap.on(snap).select("ad_stats_daily").sync();

      assertThat(run.succeeded().records("ad_stats_daily"))
          .extracting("date")
          .containsExactlyInAnyOrder("2019-12-31", "2020-01-01", "2026-06-21");
      assertThat(snap.requests(Calls.stats())).as("of 102 windows").hasSizeLessThan(60);
    }
  }
}
