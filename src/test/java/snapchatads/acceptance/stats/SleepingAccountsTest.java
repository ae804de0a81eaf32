package snapchatads.acceptance.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.LocalDate;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.http.Call;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.load.LoadedFolder;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** One look at an account that has stopped serves all its streams, and costs no row. */
final class SleepingAccountsTest {
  private static final String ADS = "ad_stats_daily";
  private static final String COUNTRIES = "ad_stats_daily_by_country";
  private static final Predicate<Call> TOTALS = Calls.with("granularity", "TOTAL");
  private static final Predicate<Call> OWN_SPEND = Calls.statsOf(EntityKind.AD_ACCOUNT);

  @AutoClose
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-06-30T18:00:00Z"));

  private final Entity ad =
      snap.account("a").campaign("c").ad("ad").spends("2026-05-04", 7_000_000);
  private final Tap tap = Tap.on(snap).startDate("2026-05-02").select("*_stats_daily*");

  @Test
  void aNightTakesTwoRequestsForEachAccountThatHasStopped() {
    snap.account("b").ad("old").spends("2025-01-01", 1);
    snap.account("awake").ad("new").delivers("2026-06-28", "2026-07-01");

    TapRun night = tap.state(firstRun().lastState()).sync().succeeded();

    assertThat(night.streams()).hasSize(22);
    assertThat(night.warnings()).isEmpty();
    assertThat(snap.requests(snap.underAccount("a"))).hasSize(2);
    assertThat(snap.requests(snap.underAccount("b"))).hasSize(2);
    assertThat(snap.requests(snap.underAccount("awake")))
        .as("3 lists, own spend, 21 breakdowns")
        .hasSize(25);
  }

  @Test
  void anAccountWithoutCampaignsTakesTheirListToo() {
    snap.account("unused");

    tap.state(firstRun().lastState()).sync().succeeded();

    assertThat(snap.requests(snap.underAccount("unused"))).hasSize(3);
  }

  @Test
  void aLoadListsNamesOnlyForAccountsThatItHasRowsOf() {
    snap.account("b").ad("old").spends("2025-01-01", 1);
    try (LoadedFolder folder = new LoadedFolder("csv")) {
      folder.load(tap).succeeded();
      nextDay();
      ad.named("renamed");

      folder.load(tap).succeeded();

      assertThat(snap.requests(Calls.stats())).hasSize(2 + 2);
      assertThat(snap.requests(snap.underAccount("b"))).hasSize(2);
      assertThat(folder.rows(ADS))
          .extracting("name", "spend")
          .containsExactly(tuple("renamed", 7_000_000L));
    }
  }

  @Test
  void aLoadRenamesTheFirstRowsOfAnAccountThatHadNone() {
    Tap recent = Tap.on(snap).startDate("2026-06-20").select(ADS).set("lookback_days", 3);
    try (LoadedFolder folder = new LoadedFolder("csv")) {
      folder.load(recent).succeeded();
      ad.on("2026-06-29").set("conversion_purchases", 2);
      folder.load(recent).succeeded();
      snap.world().setNow("2026-07-10T18:00:00Z");
      folder.load(recent).succeeded();
      ad.named("renamed");

      folder.load(recent).succeeded();

      assertThat(folder.rows(ADS)).extracting("name").containsExactly("renamed");
    }
  }

  @Test
  void aLateConversionReachesTheStreamsThatHaveConversionsAndCostsNoOther() {
    TapRun first = firstRun();
    ad.on("2026-06-03").set("conversion_purchases", 40);

    TapRun night = tap.state(first.lastState()).sync().succeeded();

    for (String stream :
        List.of("ad_account_stats_daily", "campaign_stats_daily", ADS, COUNTRIES)) {
      assertThat(sum(night, stream, "conversion_purchases")).as(stream).isEqualTo(40);
    }
    assertThat(snap.requests(Calls.with("report_dimension", "dma"))).isEmpty();
  }

  @Test
  void anExtraOrUnknownMetricIsSeenToo() {
    ad.on("2026-06-10").set("brand_new_event", 3);

    TapRun run = tap.set("extra_metrics", "brand_new_event").sync().succeeded();

    assertThat(run.records(ADS)).extracting("date").contains("2026-06-10");
  }

  @ParameterizedTest
  @ValueSource(strings = {"spend", "conversion_purchases"})
  void theLastRowsThatSnapWithdrawsAreZeroedOrDeleted(String metric) {
    ad.on("2026-06-10").set(metric, 5_000_000);
    try (LoadedFolder folder = new LoadedFolder("csv")) {
      folder.load(tap).succeeded();
      TapRun first = firstRun();
      ad.on("2026-06-10").clear();

      TapRun night = tap.state(first.lastState()).sync().succeeded();
      folder.load(tap).succeeded();

      assertThat(night.records(ADS))
          .extracting("date", "name", metric)
          .containsExactly(tuple("2026-06-10", "ad ad", 0L));
      assertThat(night.records(COUNTRIES)).isNotEmpty().extracting(metric).containsOnly(0L);
      for (String stream : List.of(ADS, COUNTRIES)) {
        assertThat(folder.rows(stream))
            .extracting("date")
            .containsOnly(LocalDate.parse("2026-05-04"));
      }
    }
  }

  @Test
  void anAccountThatWakesIsReadInFull() {
    TapRun asleep = tap.state(firstRun().lastState()).sync().succeeded();
    ad.spends("2026-07-01", 3_000_000);

    TapRun awake = tap.state(asleep.lastState()).sync().succeeded();

    assertThat(awake.streams())
        .hasSize(22)
        .allMatch(stream -> sum(awake, stream, "spend") == 3_000_000);
  }

  @Test
  void anAccountThatFallsSilentIsNotTakenForOneThatSleeps() {
    ad.delivers("2026-06-10", "2026-06-14");
    TapRun first = firstRun();
    snap.when(Calls.stats()).always(Fault.zeroed());

    TapRun night = tap.state(first.lastState()).sync().exited(3);

    assertThat(night.messages("RECORD")).isEmpty();
    assertThat(night.errors()).isNotEmpty().allMatch(error -> error.contains("outage"));
  }

  static Stream<Fault> emptyOrZeroed() {
    return Stream.of(Fault.empty(), Fault.zeroed());
  }

  @ParameterizedTest
  @MethodSource("emptyOrZeroed")
  void anOwnSpendThatDeniesTheCampaignsSkipsNothing(Fault lie) {
    ad.spends("2026-06-10", 5_000_000);
    snap.when(OWN_SPEND).always(lie);

    TapRun run = Tap.on(snap).startDate("2026-06-02").select(ADS).sync().exited(3);

    assertThat(sum(run, ADS, "spend")).isEqualTo(5_000_000);
  }

  static Stream<Fault> sayingNothing() {
    return Stream.concat(
        Fault.emptyShapes().stream(),
        Stream.of(Fault.status(500), Fault.status(400), Fault.status(403)));
  }

  @ParameterizedTest
  @MethodSource("sayingNothing")
  void totalsThatSayNothingCostNoLateConversion(Fault fault) {
    ad.on("2026-06-10").set("conversion_purchases", 2);
    snap.when(TOTALS).always(fault);

    TapRun run = Tap.on(snap).startDate("2026-06-02").select(ADS).sync().succeeded();

    assertThat(sum(run, ADS, "conversion_purchases")).isEqualTo(2);
  }

  @Test
  void totalsThatLackAMetricDoNotVouchForIt() {
    ad.on("2026-06-10").set("conversion_purchases", 2);
    snap.when(TOTALS.and(Calls.asking("conversion_purchases"))).always(Fault.status(400));

    TapRun run = Tap.on(snap).startDate("2026-06-02").select(ADS).sync().succeeded();

    assertThat(sum(run, ADS, "conversion_purchases")).isEqualTo(2);
  }

  private TapRun firstRun() {
    TapRun run = tap.sync().succeeded();
    nextDay();
    return run;
  }

  private void nextDay() {
    snap.clearRequests().world().setNow("2026-07-01T18:00:00Z");
  }

  private static long sum(TapRun run, String stream, String metric) {
    return run.records(stream).stream().mapToLong(row -> (Long) row.get(metric)).sum();
  }
}
