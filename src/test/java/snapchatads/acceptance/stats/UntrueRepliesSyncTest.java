package snapchatads.acceptance.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import snapchatads.demo.http.Call;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** What the driver finds out about a reply reaches a sync's rows and exit code. */
final class UntrueRepliesSyncTest {
  private static final String ADS = "ad_stats_daily";

  @AutoClose
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-20T12:00:00Z"));

  private final Entity account = snap.account("a");
  private final Tap tap = Tap.on(snap).startDate("2026-03-01").select(ADS);

  @BeforeEach
  void fourAdsSpend() {
    for (int i = 0; i < 4; i++) {
      account.ad("ad" + i).spends("2026-03-10", 5_000_000);
    }
  }

  static Stream<Fault> brokenTotals() {
    return Stream.of(Fault.empty(), Fault.status(500));
  }

  @ParameterizedTest
  @MethodSource("brokenTotals")
  void oldDaysArriveWhateverBecomesOfTheTotals(Fault fault) {
    account.ad("ad0").spends("2025-02-03", 5_000_000);
    snap.when(Calls.with("granularity", "TOTAL").and(Calls.breakdown())).always(fault);

    assertThat(tap.startDate("2024-10-01").sync().succeeded().records(ADS)).hasSize(5);
  }

  @Test
  void pagesThatKeepShiftingZeroNoRow() {
    Tap paged = tap.set("page_size", 3);
    TapRun first = paged.sync().succeeded();
    snap.when(Calls.breakdown()).always(Fault.shiftedPages());

    TapRun second = paged.state(first.lastState()).sync().exited(3);

    assertThat(second.records(ADS)).extracting("spend").containsOnly(5_000_000L);
  }

  @Test
  void aRefusedMetricIsSaidOnceAndCostsNoOtherColumn() {
    snap.refuse("saves", false);

    TapRun run = Tap.on(snap).startDate("2026-03-01").sync().exited(3);

    assertThat(run.errors()).singleElement().asString().contains("saves", "exclude_metrics");
    assertThat(run.records(ADS))
        .hasSize(4)
        .allMatch(row -> row.get("saves") == null && row.get("spend").equals(5_000_000L));
  }

  @Test
  void aSquadBreakdownThatIsAnErrorInA200IsNotRetried() {
    Predicate<Call> ofAccount =
        Calls.statsOf(EntityKind.AD_SQUAD).and(call -> call.path().contains("/adaccounts/"));
    snap.when(ofAccount).always(Fault.error(200, "E1004", "Invalid breakdown"));

    TapRun run =
        Tap.on(snap).startDate("2026-03-01").select("ad_squad_stats_daily").sync().succeeded();

    assertThat(run.records("ad_squad_stats_daily"))
        .extracting("spend")
        .containsExactly(20_000_000L);
    assertThat(snap.requests(ofAccount)).hasSize(2);
  }
}
