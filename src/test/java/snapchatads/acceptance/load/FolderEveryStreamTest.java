package snapchatads.acceptance.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.acceptance.streams.ExpectedCells;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.StreamsOnRequest;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.load.LoadedFolder;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.TestSnap;

/** Every stream, over the end of a month and a change of the clocks. */
final class FolderEveryStreamTest {
  private static final String FIRST = "2026-10-30";
  private static final String LAST = "2026-11-02";

  private static TestSnap snap;
  private static Tap tap;
  private static TapRun singer;

  @BeforeAll
  static void start() {
    snap = TestSnap.start(new WorldPlan().now(LAST + "T11:30:00Z").perAccount(2, 2, 2).ageDays(20));
    tap = Tap.on(snap.rememberReplies()).startDate(FIRST).select(StreamsOnRequest.andAllOthers());
    singer = tap.run().succeeded();
  }

  @AfterAll
  static void stop() {
    snap.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void eachStreamHasTheRowsOfTheSimulatorAndOfASync(String format) {
    try (LoadedFolder folder = new LoadedFolder(format)) {
      TapRun run = folder.load(tap).succeeded();

      assertThat(run.stdout()).isEmpty();
      assertThat(run.warnings()).isEmpty();
      Oracle oracle = snap.oracle();
      ExpectedCells.assertEqual(
          folder.rows("ad_stats_daily"), oracle, oracle.stats(EntityKind.AD).daily(FIRST, LAST));
      ExpectedCells.assertEqual(
          folder.rows("campaign_stats_daily_by_country"),
          oracle,
          oracle.stats(EntityKind.CAMPAIGN).daily(FIRST, LAST).by("country"));
      assertThat(singer.streams()).hasSizeGreaterThan(70);
      for (String stream : singer.streams()) {
        assertThat(plain(folder.rows(stream)))
            .as(stream)
            .isNotEmpty()
            .isEqualTo(plain(singer.records(stream)));
      }
    }
  }

  private static List<String> plain(List<Map<String, Object>> rows) {
    return rows.stream().map(FolderEveryStreamTest::plain).sorted().toList();
  }

  private static String plain(Map<String, Object> row) {
    Map<String, Object> cells = new TreeMap<>();
    row.forEach(
        (name, value) -> {
          if (value instanceof Number) {
            cells.put(name, new BigDecimal(value.toString()).stripTrailingZeros());
          } else if (value != null) {
            cells.put(name, value instanceof Temporal ? value.toString() : value);
          }
        });
    return cells.toString();
  }
}
