package snapchatads.acceptance.stats;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.TestSnap;

/** Days are Snap's, however it writes them and whatever Java knows of the account's zone. */
final class SnapsDaysTest {
  private static final String FIRST = "2025-10-30";
  private static final String LAST = "2025-11-12";

  @AutoClose
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2025-11-20T12:00:00Z"));

  private final Entity account = snap.account("a").delivers("2025-10-25", "2025-11-15");
  private final Tap tap =
      Tap.on(snap)
          .startDate(FIRST)
          .endDate(LAST)
          .set("reports", List.of(Map.of("name", "total", "level", "ad", "granularity", "TOTAL")))
          .select("ad_stats_daily", "ad_stats_hourly", "total");

  /** Of the first two pairs, one zone's clocks go back on 2025-11-02 and the other's do not. */
  @ParameterizedTest
  @CsvSource({
    "America/Phoenix, America/Los_Angeles",
    "America/Los_Angeles, America/Phoenix",
    "Asia/Kolkata, Asia/Kolkata"
  })
  void rowsFollowTheRulesThatSnapKeeps(String rules, String name) {
    account.inZone(rules).set("timezone", name);

    assertExact(tap.sync().succeeded());
  }

  @Test
  void periodsFollowThemToo() {
    account.inZone("America/Phoenix").set("timezone", "America/Los_Angeles");

    TapRun run =
        Tap.on(snap)
            .startDate(FIRST)
            .endDate(LAST)
            .set(
                "reports", List.of(Map.of("name", "weeks", "level", "ad", "granularity", "weekly")))
            .select("weeks")
            .sync()
            .succeeded();

    assertThat(run.records("weeks"))
        .map(row -> row.get("start_time") + " " + row.get("end_time") + " " + row.get("spend"))
        .containsExactlyInAnyOrderElementsOf(
            snap.oracle().stats(EntityKind.AD).periods("WEEK", FIRST, LAST).stream()
                .map(row -> row.start() + " " + row.end() + " " + row.count("spend"))
                .toList());
  }

  @Test
  void timesWithoutAnOffsetAreTheAccounts() {
    account.inZone("Asia/Dubai");
    snap.when(Calls.stats())
        .always(
            Fault.edit(
                body -> {
                  for (JsonNode points : body.findValues("timeseries")) {
                    points.forEach(
                        point ->
                            ((ObjectNode) point)
                                .put(
                                    "start_time",
                                    point.get("start_time").asText().substring(0, 19)));
                  }
                }));

    assertExact(tap.sync().succeeded());
  }

  private void assertExact(TapRun run) {
    assertThat(run.warnings()).isEmpty();
    Oracle oracle = snap.oracle();
    Map.of(
            "ad_stats_daily", oracle.stats(EntityKind.AD).daily(FIRST, LAST),
            "ad_stats_hourly", oracle.stats(EntityKind.AD).hourly(FIRST, LAST),
            "total", oracle.stats(EntityKind.AD).total(FIRST, LAST))
        .forEach(
            (stream, truth) ->
                assertThat(run.records(stream))
                    .as(stream)
                    .extracting(
                        row ->
                            List.of(
                                row.getOrDefault("date", FIRST),
                                row.get("start_time"),
                                row.get("end_time"),
                                row.get("spend")))
                    .containsAll(
                        truth.stream()
                            .map(
                                row ->
                                    List.<Object>of(
                                        row.date().toString(),
                                        row.start().toString(),
                                        row.end().toString(),
                                        row.count("spend")))
                            .toList())
                    .filteredOn(row -> !row.get(3).equals(0L))
                    .hasSameSizeAs(truth.rows()));
  }
}
