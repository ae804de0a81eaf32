package snapchatads.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.world.World;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.load.LoadedFolder;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** One config file describes a job: its streams, and days that move with today. */
final class JobFileTest {
  @AutoClose
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-10T20:00:00Z"));

  private final Tap tap = Tap.on(snap).startDate("3 days ago");
  private final Tap job = tap.set("select", List.of("campaigns", "ad_squad*_daily"));
  private final Tap daily = tap.set("select", "ad_account_stats_daily");

  JobFileTest() {
    snap.account("west").inZone("America/Los_Angeles").delivers("2026-02-01", "2026-04-01");
    snap.account("east").inZone("Asia/Tokyo").delivers("2026-02-01", "2026-04-01");
  }

  @Test
  void selectChoosesForEveryCommand() {
    assertThat(job.sync().succeeded().streams())
        .containsExactlyInAnyOrder("campaigns", "ad_squad_stats_daily");
    try (LoadedFolder folder = new LoadedFolder("csv")) {
      folder.load(job).succeeded();
      assertThat(folder.fileNames())
          .filteredOn(name -> name.endsWith(".csv"))
          .containsExactlyInAnyOrder("campaigns.csv", "ad_squad_stats_daily.csv");
    }
    snap.when(Calls.list("creatives")).always(Fault.error(400, "E1001", "No"));
    tap.set("select", "campaigns").run("check").succeeded();
    tap.set("select", "creatives").run("check").exited(1);
  }

  @Test
  void theCommandLineWinsAndExtraStreamsAdd() {
    assertThat(job.select("ads").sync().streams()).containsExactly("ads");
    assertThat(job.options("--table", "ads").sync().streams()).containsExactly("ads");
    assertThat(job.variable("TAP_SNAPCHAT_ADS_SELECT", "['ads']").sync().streams())
        .containsExactly("ads");
    assertThat(daily.set("extra_streams", "ads").sync().streams())
        .containsExactlyInAnyOrder("ads", "ad_account_stats_daily");
  }

  @Test
  void discoveryOffersOnlyThoseStreamsSinceMeltanoSelectsAllThatAreOffered() {
    Tap meltano = job.variable("TAP_SNAPCHAT_ADS__SELECT", "[\"*.*\"]");
    JsonNode catalog = meltano.discover();

    TapRun run = meltano.catalog(catalog).sync().succeeded();

    assertThat(Catalogs.streams(catalog))
        .containsExactlyInAnyOrder("campaigns", "ad_squad_stats_daily");
    assertThat(run.streams()).hasSameElementsAs(Catalogs.streams(catalog));
    assertThat(run.warnings()).isEmpty();
    assertThat(Catalogs.streams(job.select("ads").discover())).contains("ads", "creatives");
  }

  @Test
  void aCatalogWinsAndSaysSo() {
    TapRun run = job.catalog(tap.select("ads").discover()).sync().succeeded();

    assertThat(run.streams()).containsExactly("ads");
    assertThat(run.warnings()).singleElement().asString().contains("the catalog wins");
  }

  @ParameterizedTest
  @CsvSource({
    "select, campains, select names the stream campains",
    "select, [], The list is empty",
    "select, !ads, only adds streams",
    "selct, ads, Did you mean select?"
  })
  void aMistakeReadsNothing(String key, String value, String advice) {
    assertThat(tap.set(key, value).sync().exited(2).errors())
        .singleElement()
        .asString()
        .contains(advice);
    assertThat(snap.requests()).isEmpty();
  }

  @Test
  void eachAccountCountsFromItsOwnToday() {
    List<String> days =
        List.of("west 2026-03-08", "west 2026-03-09", "east 2026-03-09", "east 2026-03-10");

    assertThat(days(daily.startDate("2 days ago").endDate("yesterday"))).hasSameElementsAs(days);
    assertThat(days(daily.options("--backfill", "2 days ago..yesterday"))).hasSameElementsAs(days);
    assertThat(
            days(daily.set("jdbc_url", "jdbc:snapchatads:StartDate=2 days ago;EndDate=Yesterday")))
        .hasSameElementsAs(days);
    assertThat(days(daily.options("--backfill", "March 2, 2026 to 2 Mar 2026")))
        .containsExactlyInAnyOrder("west 2026-03-02", "east 2026-03-02");
    daily.options("--backfill", "today..20.02.2026").sync().exited(2);
  }

  @Test
  void aReportTakesTheSameDays() {
    assertThat(report("7 days ago..yesterday")).isEqualTo(report("last 7 days"));
    assertThat(report("1 Feb 2026..28.02.2026"))
        .isEqualTo(report("last-month"))
        .isNotEqualTo(report("yesterday"));
    assertThat(report("11 March 2026..today")).contains("east");
  }

  @Test
  void daysThatAMovingStartHasSkippedAreNamed() {
    JsonNode state = daily.sync().succeeded().lastState();
    snap.world().setNow("2026-03-13T20:00:00Z");
    assertThat(daily.state(state).sync().succeeded().warnings()).isEmpty();
    snap.world().setNow("2026-03-16T20:00:00Z");

    assertThat(daily.state(state).sync().succeeded().warnings())
        .satisfiesExactlyInAnyOrder(
            west -> assertThat(west).contains("west", "--backfill 2026-03-10..2026-03-12"),
            east -> assertThat(east).contains("east", "--backfill 2026-03-11..2026-03-13"));
  }

  @Test
  void aMovingEndMayBeReadTwiceADay() {
    Tap lagging = daily.startDate("1 Jan 2026").endDate("4 days ago");

    assertThat(lagging.state(lagging.sync().lastState()).sync().warnings()).isEmpty();
  }

  private String report(String period) {
    return tap.run("report", period, "--by", "account", "--format", "csv").succeeded().stdout();
  }

  private static List<String> days(Tap tap) {
    return tap.sync().succeeded().records("ad_account_stats_daily").stream()
        .map(row -> row.get("id") + " " + row.get("date"))
        .toList();
  }
}
