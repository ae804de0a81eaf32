package snapchatads.acceptance.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.acceptance.foreign.H2.column;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.TestSnap;
import snapchatads.testkit.snap.Workloads;

/** The one-table recipe, with the bundled driver. */
class OneTableTest {
  @AutoClose
  private final TestSnap snap =
      TestSnap.start(Workloads.manyAccounts(12).now("2026-06-30T18:00:00Z"));

  private final Tap tap = Tap.on(snap);

  @Test
  void limitOfZeroSendsOneSchemaAndAllRows() {
    List<String> ids = snap.oracle().entities(EntityKind.AD).stream().map(Entity::id).toList();

    TapRun run = tap.set("table", "Ads").set("record_limit", 0).sync().succeeded();

    assertThat(run.messages("SCHEMA")).hasSize(1);
    assertThat(column(run, "ads", "id")).hasSize(48).containsExactlyInAnyOrderElementsOf(ids);
  }

  @ParameterizedTest
  @CsvSource({
    "AD_SQUADS,ad_squads",
    "AdSquads,ad_squads",
    "Accounts,ad_accounts",
    "adstats,ad_stats_daily",
    "Geolocation_Countries,targeting_countries"
  })
  void namesMatchWithoutCaseOrUnderscoresAndInCDatasSpelling(String name, String stream) {
    TapRun run = tap.options("--table", name, "--limit", "2").sync().succeeded();

    assertThat(run.streams()).containsExactly(stream);
    assertThat(run.records(stream)).hasSize(2);
  }

  @Test
  void limitStopsTheRequestsEarly() {
    TapRun run = tap.set("table", "ads").set("record_limit", 3).sync().succeeded();

    assertThat(run.records("ads")).hasSize(3);
    assertThat(snap.requests(Calls.list("ads"))).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"record_limit,5", "jdbc_url,jdbc:snapchatads:MaxRows=5"})
  void capMovesNoBookmark(String key, String value) {
    Tap stats = tap.set("table", "AccountStats").startDate("2026-06-01");
    TapRun earlier = stats.endDate("2026-06-10").sync().succeeded();

    TapRun run = stats.set(key, value).state(earlier.lastState()).sync().succeeded();

    assertThat(run.records("ad_account_stats_daily")).hasSize(5);
    assertThat(run.lastState()).isEqualTo(earlier.lastState());
  }

  @Test
  void largestMaxRowsIsNoCap() {
    TapRun run =
        tap.set("table", "AccountStats")
            .startDate("2026-06-28")
            .set("jdbc_url", "jdbc:snapchatads:MaxRows=" + Long.MAX_VALUE)
            .sync();

    assertThat(run.succeeded().lastState().at("/bookmarks/ad_account_stats_daily")).hasSize(12);
  }

  @Test
  void unknownTableGetsTheNearestNamesAndNoRequest() {
    TapRun run = tap.set("table", "Campains").sync().exited(2);

    assertThat(run.errors())
        .singleElement()
        .asString()
        .contains("Campains", "Did you mean campaigns?");
    assertThat(snap.requests()).isEmpty();
  }
}
