package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.Simulator;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Oracle;

/** Every cell of the daily and hourly streams, east and west of UTC and over both clock changes. */
final class DailyAndHourlyTest {
  @ParameterizedTest
  @CsvSource({
    "daily, 2026-02-25, 2026-04-06",
    "daily, 2026-09-28, 2026-11-04",
    "hourly, 2026-03-05, 2026-03-13",
    "hourly, 2026-03-28, 2026-03-30",
    "hourly, 2026-10-24, 2026-11-03"
  })
  void equalTheSimulatorsData(String granularity, String first, String last) {
    World world =
        new WorldPlan()
            .now(last + "T09:30:00Z")
            .accounts(3)
            .zones("America/Los_Angeles", "Europe/Oslo", "Australia/Sydney")
            .perAccount(2, 3, 5)
            .eventful()
            .build();
    Oracle oracle = new Oracle(world);
    TapRun run;
    try (Simulator snap = Simulator.start(world)) {
      run =
          Tap.on(snap, world)
              .startDate(first)
              .endDate(last)
              .select("*_stats_" + granularity)
              .sync()
              .succeeded();
    }

    assertThat(run.warnings()).isEmpty();
    ExpectedCells.LEVELS.forEach(
        (level, kind) -> {
          List<Map<String, Object>> records = run.records(level + "_stats_" + granularity);
          Oracle.OracleQuery query = oracle.stats(kind);
          assertThat(records.get(0).keySet()).filteredOn(oracle::isMetric).hasSizeGreaterThan(50);
          ExpectedCells.assertEqual(
              records,
              oracle,
              granularity.equals("daily") ? query.daily(first, last) : query.hourly(first, last));
        });
  }
}
