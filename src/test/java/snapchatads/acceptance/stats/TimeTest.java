package snapchatads.acceptance.stats;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.Simulator;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

/** The simulator refuses any window that Snap would, so a clean exit shows that the bounds fit. */
final class TimeTest {
  private final World world = World.empty().setNow("2026-11-20T15:20:00Z");
  private final Simulator snap = Simulator.start(world);
  private final Tap tap = Tap.on(snap, world).select("ad_stats_daily", "ad_stats_hourly");

  @AfterEach
  void stop() {
    snap.close();
  }

  private Entity adIn(String zone) {
    return world.account("a").inZone(zone).ad("ad");
  }

  @ParameterizedTest
  @CsvSource({"2026-03-07, 2026-03-08, 2026-03-09, 23", "2026-10-31, 2026-11-01, 2026-11-02, 25"})
  void aClockChangeGivesOneShortOrLongDay(String before, String change, String after, long hours) {
    adIn("America/Los_Angeles");

    TapRun run = tap.set("omit_empty", false).startDate(before).endDate(after).sync().succeeded();

    assertThat(run.records("ad_stats_daily"))
        .extracting("date")
        .containsExactly(before, change, after);
    assertThat(
            run.records("ad_stats_hourly").stream()
                .collect(groupingBy(row -> row.get("date"), counting())))
        .isEqualTo(Map.of(before, 24L, change, hours, after, 24L));
  }

  @ParameterizedTest
  @CsvSource({
    "Europe/Oslo, 2026-05-03T22:00:00Z, 2026-05-04T22:00:00Z",
    "Asia/Dubai, 2026-05-03T20:00:00Z, 2026-05-04T20:00:00Z",
    "America/Los_Angeles, 2026-05-04T07:00:00Z, 2026-05-05T07:00:00Z"
  })
  void oneDateIsThatWholeDayInTheAccountsZone(String zone, String start, String end) {
    adIn(zone).delivers("2026-05-01", "2026-05-08");

    TapRun run = tap.startDate("2026-05-04").endDate("2026-05-04").sync().succeeded();

    assertThat(run.records("ad_stats_daily"))
        .extracting("date", "start_time", "end_time")
        .containsExactly(tuple("2026-05-04", start, end));
    assertThat(run.records("ad_stats_hourly")).hasSize(24);
  }

  @ParameterizedTest
  @CsvSource({"America/Los_Angeles, 2026-05-04T07:00:00Z", "Asia/Dubai, 2026-05-04T20:00:00Z"})
  void aStartOffTheHourBeginsWithTheDayThatHoldsIt(String zone, String midnight) {
    adIn(zone).delivers("2026-05-01", "2026-05-08");

    TapRun run = tap.startDate("2026-05-04T23:59:55Z").endDate("2026-05-06").sync().succeeded();

    assertThat(run.records("ad_stats_daily").get(0)).containsEntry("start_time", midnight);
    assertThat(run.records("ad_stats_hourly").get(0)).containsEntry("start_time", midnight);
  }

  @Test
  void aStartInTheFutureReadsNoStats() {
    adIn("Europe/Oslo").delivers("2026-11-01", "2026-11-20");

    TapRun run = tap.startDate("2026-11-21").sync().succeeded();

    assertThat(run.messages("RECORD")).isEmpty();
    assertThat(run.summary().path("requests").asLong())
        .as("organizations and accounts")
        .isEqualTo(2);
  }

  @Test
  void spendOfThisHourArrivesAndIsNotFinal() {
    adIn("Europe/Oslo").inHour(Instant.parse("2026-11-20T15:00:00Z")).set("spend", 7);
    adIn("Europe/Oslo").spends("2026-11-10", 5);

    TapRun first = tap.startDate("2026-11-01").sync().succeeded();
    world.setNow("2026-11-20T15:21:00Z");
    TapRun second = tap.startDate("2026-11-01").state(first.lastState()).sync().succeeded();

    assertThat(first.records("ad_stats_daily"))
        .extracting("date", "spend", "is_final")
        .containsExactly(tuple("2026-11-10", 5L, true), tuple("2026-11-20", 7L, false));
    assertThat(first.records("ad_stats_hourly"))
        .extracting("start_time", "spend", "is_final")
        .contains(tuple("2026-11-20T15:00:00Z", 7L, false));
    assertThat(second.records("ad_stats_daily")).isEqualTo(first.records("ad_stats_daily"));
  }

  @Test
  void deselectingTheZoneOnAccountsChangesNoStats() {
    adIn("Asia/Dubai").spends("2026-11-10", 5);
    String catalog =
        """
        {"streams": [
          {"tap_stream_id": "ad_accounts", "metadata": [
            {"breadcrumb": [], "metadata": {"selected": true}},
            {"breadcrumb": ["properties", "timezone"], "metadata": {"selected": false}}]},
          {"tap_stream_id": "ad_stats_daily"}]}
        """;

    TapRun run =
        Tap.on(snap, world).startDate("2026-11-01").file("--catalog", catalog).sync().succeeded();

    assertThat(run.records("ad_accounts").get(0)).doesNotContainKey("timezone");
    assertThat(run.records("ad_stats_daily"))
        .extracting("start_time", "timezone")
        .containsExactly(tuple("2026-11-09T20:00:00Z", "Asia/Dubai"));
  }
}
