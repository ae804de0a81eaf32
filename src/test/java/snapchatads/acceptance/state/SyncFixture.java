package snapchatads.acceptance.state;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.TestSnap;

/** An account in Berlin on 20 June 2026, with an ad to give numbers to and one that stays idle. */
abstract class SyncFixture {
  static final String DAILY = "ad_stats_daily";

  final World world = World.empty().setNow("2026-06-20T12:00:00Z");
  final Entity account = world.account("a1").inZone("Europe/Berlin").createdOn("2026-01-01");
  final Entity ad = account.campaign("c1").ad("d1");
  final Entity idle = account.campaign("c1").ad("idle");
  final TestSnap snap = TestSnap.start(world);
  final Tap tap = Tap.on(snap).startDate("2026-04-01");
  final Tap daily = tap.select(DAILY);

  @AfterEach
  void closeSimulator() {
    snap.close();
  }

  /** A run that must succeed, from the state that another one left. */
  static TapRun after(TapRun before, Tap tap) {
    return tap.state(before.lastState()).sync().succeeded();
  }

  /** Each record as the values of these columns, with spaces between them; sorted. */
  static List<String> rows(TapRun run, String stream, String... columns) {
    return run.records(stream).stream()
        .map(
            row ->
                Arrays.stream(columns)
                    .map(name -> String.valueOf(row.get(name)))
                    .collect(Collectors.joining(" ")))
        .sorted()
        .toList();
  }

  static List<String> spend(TapRun run) {
    return rows(run, DAILY, "id", "date", "spend");
  }

  static JsonNode bookmark(TapRun run) {
    return run.lastState().at("/bookmarks/ad_stats_daily/a1");
  }

  static String daysRead(JsonNode bookmark) {
    return bookmark.path("first_day").asText() + " to " + bookmark.path("last_day").asText();
  }
}
