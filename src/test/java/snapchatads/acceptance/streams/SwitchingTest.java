package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.TestSnap;

/** Files in the shapes that singer-io's tap reads and writes. */
final class SwitchingTest {
  private static final List<String> RETIRED =
      List.of(
          "targeting_interests_dlxs",
          "targeting_interests_dlxc",
          "targeting_interests_dlxp",
          "targeting_interests_plc");

  private final TestSnap snap =
      TestSnap.start(new WorldPlan().now("2026-03-10T11:30:00Z").perAccount(1, 1, 2).ageDays(5));
  private final Entity account = snap.world().all(EntityKind.AD_ACCOUNT).get(0);
  private final Tap tap =
      Tap.on(snap)
          .startDate("2020-01-01T00:00:00Z")
          .set("user_agent", "tap-snapchat-ads <ops@example.com>")
          .set(
              "org_account_ids",
              "[{\"organisation_id\": \"%s\", \"ad_accounts\": [\"%s\"]}]"
                  .formatted(account.parent().id(), account.id()))
          .set("view_attribution_window", "7_DAY")
          .set("omit_empty", "true")
          .set("targeting_country_codes", "us, ca")
          .set("page_size", "500")
          .set("request_timeout", "");

  @AfterEach
  void stop() {
    snap.close();
  }

  @Test
  void allItsStreamsAreOfferedButTheRetiredOnes() {
    List<String> names =
        new ArrayList<>(
            words(
                """
                organizations funding_sources billing_centers members roles ad_accounts audience_segments pixels
                pixel_domain_stats media creatives phone_numbers campaigns ad_squads ads product_catalogs product_sets
                """));
    words(
            """
            age_groups genders languages advanced_demographics connection_types os_types ios_versions
            android_versions carriers device_makes countries regions metros postal_codes interests_scls
            interests_nln location_categories
            """)
        .forEach(list -> names.add("targeting_" + list));
    ExpectedCells.LEVELS
        .keySet()
        .forEach(level -> names.addAll(List.of(level + "_stats_daily", level + "_stats_hourly")));

    assertThat(names).hasSize(46 - RETIRED.size());
    assertThat(Catalogs.streams(tap.discover()))
        .containsAll(names)
        .doesNotContainAnyElementsOf(RETIRED);
  }

  @Test
  void aRetiredStreamGetsAWarning() {
    List<String> entries = new ArrayList<>(List.of("{'stream': 'ads'}"));
    RETIRED.forEach(name -> entries.add("{'stream': '" + name + "'}"));

    TapRun run = tap.catalog(Catalogs.of(entries.toArray(String[]::new))).sync().succeeded();

    assertThat(run.streams()).containsExactly("ads");
    assertThat(run.warnings()).hasSize(4).allMatch(line -> line.contains("retired"));
  }

  @Test
  void anObjectStandsForItsFlatColumns() {
    JsonNode catalog =
        Catalogs.of(
            """
            {'tap_stream_id': 'campaigns', 'stream': 'campaigns', 'key_properties': ['id'],
             'schema': {'properties': {'id': {}, 'updated_at': {}, 'measurement_spec': {}, 'regulations': {}, 'product_properties': {}}},
             'metadata': [
               {'breadcrumb': [], 'metadata': {'selected': true, 'forced-replication-method': 'INCREMENTAL'}},
               {'breadcrumb': ['properties', 'regulations'], 'metadata': {'selected': false}},
               {'breadcrumb': ['properties', 'measurement_spec', 'properties', 'ios_app_id'], 'metadata': {'selected': false}}]}
            """);

    TapRun run = tap.catalog(catalog).sync().succeeded();

    assertThat(run.warnings()).isEmpty();
    assertThat(Catalogs.columns(run.schema("campaigns")))
        .containsExactly(
            "id",
            "updated_at",
            "measurement_spec__android_app_url",
            "product_properties__catalog_id");
    assertThat(run.schema("campaigns").get("bookmark_properties")).hasSize(1);
    assertThat(run.records("campaigns")).hasSize(1);
  }

  @Test
  void itsStatsColumnsAreFilledAndTheRestNamedInOneWarning() {
    String entry =
        """
        {'tap_stream_id': '%s', 'key_properties': ['id', 'start_time'],
         'schema': {'properties': {'id': {}, 'type': {}, 'start_time': {}, 'end_time': {}, 'spend': {}, 'uniques': {}, 'conversion_page_views_web': {}}},
         'metadata': [{'breadcrumb': [], 'metadata':
           {'selected': true, 'forced-replication-method': 'INCREMENTAL', 'valid-replication-keys': ['end_time']}}]}
        """;

    TapRun run =
        tap.catalog(
                Catalogs.of(entry.formatted("ad_stats_daily"), entry.formatted("ad_stats_hourly")))
            .sync();

    assertThat(run.succeeded().warnings())
        .singleElement()
        .asString()
        .contains("type in 2 streams, uniques in ad_stats_hourly");
    assertThat(Catalogs.columns(run.schema("ad_stats_daily")))
        .containsExactly(
            "id", "start_time", "end_time", "spend", "uniques", "conversion_page_views_web");
    ExpectedCells.assertEqual(
        run.records("ad_stats_daily"),
        snap.oracle(),
        snap.oracle()
            .stats(EntityKind.AD)
            .inAccount(account.id())
            .daily("2026-03-01", "2026-03-10"),
        List.of("28_DAY", "7_DAY", "conversion"));
  }

  @Test
  void itsStateIsRecognizedAndSkipsNothing() {
    String state =
        """
        {"bookmarks": {"ad_account_stats_daily": {"end_time(parent_ad_account_id:%s)": "2026-03-10T08:00:00.000000Z"},
                       "organizations": {"updated_at": "2026-03-01T08:00:00.000000Z"}}}
        """
            .formatted(account.id());
    Tap stats = tap.select("ad_account_stats_daily", "organizations");

    TapRun run = stats.file("--state", state).sync().succeeded();

    assertThat(run.warnings()).singleElement().asString().contains("singer-io");
    assertThat(run.records("organizations")).hasSize(1);
    assertThat(ExpectedCells.sum(run.records("ad_account_stats_daily"), "spend"))
        .isPositive()
        .isEqualTo(snap.oracle().stats(account).daily("2026-03-01", "2026-03-10").sum("spend"));
    assertThat(stats.state(run.lastState()).sync().succeeded().warnings()).isEmpty();
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+", -1));
  }
}
