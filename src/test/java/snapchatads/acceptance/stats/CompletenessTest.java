package snapchatads.acceptance.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.math.BigDecimal;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import snapchatads.demo.Simulator;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

final class CompletenessTest {
  private final World world = World.empty().setNow("2026-03-20T12:00:00Z");
  private final Entity account = world.account("a");
  private final Simulator snap = Simulator.start(world);
  private final Tap tap = Tap.on(snap, world).startDate("2026-03-01");

  @AfterEach
  void stop() {
    snap.close();
  }

  @Test
  void theTimeOfAnEditFiltersNothing() {
    account.campaign("old").editedOn("2021-01-10").ad("ad").spends("2026-03-02", 4_500_000);
    account.campaign("fresh").editedAt(Instant.parse("2026-03-20T11:00:00Z"));

    TapRun run = tap.sync().succeeded();

    assertThat(run.records("organizations")).hasSize(1);
    assertThat(run.records("campaigns")).extracting("id").containsExactlyInAnyOrder("old", "fresh");
    assertThat(run.records("ads")).extracting("id").containsExactly("ad");
    assertThat(run.records("campaign_stats_daily"))
        .extracting("id", "spend", "spend_amount")
        .containsExactly(tuple("old", 4_500_000L, new BigDecimal("4.500000")));
  }

  @Test
  void deletedAndUnlistedAdsKeepTheirStats() {
    Entity squad = account.campaign("c").named("Spring").adSquad("s").named("Teens");
    squad.ad("gone").named("Old ad").spends("2026-03-02", 1).delete();
    squad.ad("ghost").spends("2026-03-02", 2).unlist();

    TapRun run = tap.sync().succeeded();

    assertThat(run.records("ad_stats_daily"))
        .extracting("id", "spend", "ad_account_id", "name", "campaign_name", "ad_squad_name")
        .containsExactlyInAnyOrder(
            tuple("gone", 1L, "a", "Old ad", "Spring", "Teens"),
            tuple("ghost", 2L, "a", null, null, null));
    assertThat(run.records("ads")).extracting("id", "deleted").containsExactly(tuple("gone", true));
  }

  @Test
  void oneRowMoreThanAPageHoldsIsSentOnce() {
    Entity squad = account.campaign("c").adSquad("s");
    for (int i = 0; i < 1001; i++) {
      Entity ad = squad.ad("ad" + i);
      if (i % 5 == 0) {
        ad.spends("2026-03-02", 1);
      }
    }

    TapRun run = tap.select("ads", "ad_stats_daily").sync().succeeded();

    assertThat(run.records("ads")).hasSize(1001);
    assertThat(run.records("ad_stats_daily")).hasSize(201);
  }

  @Test
  void valuesKeepEveryDigit() {
    Entity campaign = account.campaign("007").set("daily_budget_micro", 9007199254740993L);
    campaign.on("2026-03-02").set("spend", 9007199254740993L);
    campaign
        .on("2026-03-02")
        .show("swipe_up_percent", new BigDecimal("0.0063"))
        .show("frequency", new BigDecimal("1.23456789012345678901234"))
        .show("swipes", new BigDecimal("0.0"));

    TapRun run = tap.sync().succeeded();

    assertThat(run.records("campaigns"))
        .extracting("id", "daily_budget_micro")
        .containsExactly(tuple("007", 9007199254740993L));
    assertThat(run.records("campaign_stats_daily").get(0))
        .containsEntry("id", "007")
        .containsEntry("spend", 9007199254740993L)
        .containsEntry("spend_amount", new BigDecimal("9007199254.740993"))
        .containsEntry("swipe_up_percent", new BigDecimal("0.0063"))
        .containsEntry("frequency", new BigDecimal("1.23456789012345678901234"))
        .containsEntry("swipes", 0L);
  }

  @Test
  void namesArriveUnchanged() {
    String name = "tab\t line\r\n quote\"' back\\slash 🎉 עברית \u2028 NULL";
    account.campaign("c").named(name).spends("2026-03-02", 1);

    TapRun run = tap.sync().succeeded();

    assertThat(run.records("campaigns")).extracting("name").containsExactly(name);
    assertThat(run.records("ad_stats_daily")).extracting("campaign_name").containsExactly(name);
  }

  @Test
  void aMissingObjectLeavesItsColumnsInPlace() {
    account.campaign("bare").remove("measurement_spec");
    account.campaign("full").setJson("measurement_spec", "{\"ios_app_id\": \"42\"}");

    TapRun run = tap.select("campaigns").sync().succeeded();

    assertThat(run.records("campaigns"))
        .extracting("id", "measurement_spec__ios_app_id")
        .containsExactlyInAnyOrder(tuple("bare", null), tuple("full", "42"));
  }
}
