package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.Audiences;
import snapchatads.demo.PixelEvents;
import snapchatads.demo.samples.AuditLog;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Sql;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.load.LoadedFolder;
import snapchatads.testkit.load.LoadedRows;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.postgres.PostgresServer;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** The streams that ask about each ad squad, pixel, app or feed. */
final class FollowUpStreamsTest {
  private static final String SEPARATED =
      "{\"separated_types\":[\"GEO\"],\"demographics\":[{\"gender\":\"MALE\"}]}";

  // The clocks changed on the 8th in Los Angeles.
  @AutoClose
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-10T12:20:00Z"));

  private final Entity account = snap.account("a");
  private final Entity squad = account.campaign("c").adSquad("s");
  private final Entity pixel = account.child(EntityKind.PIXEL, "p");
  private final Tap tap = Tap.on(snap);

  private List<Map<String, Object>> rows(String stream) {
    TapRun run = tap.select(stream).sync().succeeded();
    assertThat(run.warnings()).isEmpty();
    assertThat(run.records(stream)).extracting("other_fields").containsOnlyNulls();
    return run.records(stream);
  }

  @Test
  void onlyActiveAdSquadsAreEstimated() {
    account.adSquad("paused").set("status", "PAUSED");
    account.adSquad("held").set("effective_status", "PAUSED");
    account.adSquad("ended").set("end_time", "2026-03-09T00:00:00.000Z");
    account.adSquad("deleted").delete();
    Entity leads = account.adSquad("leads").set("optimization_goal", "LEAD_FORM_SUBMISSIONS");

    assertThat(rows("ad_squad_estimates"))
        .extracting(
            "ad_squad_id",
            "campaign_id",
            "optimization_goal",
            "audience_size_minimum",
            "bid_estimate_maximum_micro")
        .containsExactly(
            tuple("s", "c", "SWIPES", Audiences.leastPeople(squad), Audiences.leastBid(squad) * 2),
            tuple("leads", "c", "LEAD_FORM_SUBMISSIONS", Audiences.leastPeople(leads), null));
  }

  @Test
  void aRefusedBidLeavesTheAudienceSize() {
    snap.when(Calls.list("bid_estimate")).always(Fault.status(400));

    TapRun run = tap.select("ad_squad_estimates").sync().succeeded();

    assertThat(run.warnings()).singleElement().asString().contains("bid estimate", "(s)");
    assertThat(run.records("ad_squad_estimates"))
        .extracting("audience_size_minimum", "bid_estimate_minimum_micro")
        .containsExactly(tuple(Audiences.leastPeople(squad), null));
  }

  @Test
  void insightsHoldTheTargetingAgainstItsCountries() {
    squad.setJson(
        "targeting",
        """
        {"geos": [{"country_code": "us", "region_id": ["5"]}, {"country_code": "CA"}, {"country_code": "mx", "operation": "EXCLUDE"}],
         "demographics": [{"gender": "FEMALE"}]}
        """);

    List<Map<String, Object>> rows = rows("audience_insights");

    JsonNode question =
        TapRun.parse(snap.requests(Calls.list("targeting_insights")).get(0).call().body());
    assertThat(question.get("targeting_spec"))
        .isEqualTo(TapRun.parse(snap.oracle().json(squad).get("targeting").toString()));
    assertThat(question.get("base_spec").findValuesAsText("country_code"))
        .containsExactly("ca", "us");
    assertThat(rows)
        .hasSize(10)
        .filteredOn("distribution", "gender")
        .extracting(
            "id",
            "target_audience_percent",
            "reference_audience_percent",
            "reference_audience__audience_size_minimum",
            "country_codes")
        .containsExactly(
            tuple(
                "FEMALE",
                new BigDecimal("100.0"),
                new BigDecimal("52.0"),
                40_000_000L,
                "[\"ca\",\"us\"]"),
            tuple(
                "MALE",
                new BigDecimal("0.0"),
                new BigDecimal("48.0"),
                40_000_000L,
                "[\"ca\",\"us\"]"));
  }

  @Test
  void separatedGeosAreFilledInAndCostOnlyThoseWhoReadThem() throws SQLException {
    squad.setJson("targeting", SEPARATED);
    account.adSquad("deleted").setJson("targeting", SEPARATED).delete();

    JsonNode geos = TapRun.parse((String) rows("ad_squads").get(0).get("targeting__geos"));

    assertThat(geos.findValues("postal_code")).map(JsonNode::size).containsExactly(300, 300);
    assertThat(snap.requests(Calls.list("targeting_specs"))).hasSize(1);
    assertThat(rows("audience_insights")).extracting("country_codes").containsOnly("[\"us\"]");
    snap.clearRequests();
    try (Sql sql = new Sql(snap, "")) {
      assertThat(sql.column("SELECT name FROM ad_squads")).hasSize(2);
    }
    assertThat(snap.requests(Calls.list("targeting_specs"))).isEmpty();
  }

  @Test
  void refusedGeosLeaveTheAdSquad() {
    squad.setJson("targeting", SEPARATED);
    snap.when(Calls.list("targeting_specs")).always(Fault.status(403));

    TapRun run = tap.select("ad_squads").sync().succeeded();

    assertThat(run.records("ad_squads"))
        .extracting("id", "targeting__geos")
        .containsExactly(tuple("s", null));
    assertThat(run.warnings()).singleElement().asString().contains("targeting__geos");
  }

  @ParameterizedTest
  @CsvSource({"America/Los_Angeles, false", "Asia/Kolkata, false", "Asia/Kolkata, true"})
  void pixelDaysAreTheAccountsOwnAndWhole(String name, boolean firstReplyLacksHours) {
    if (firstReplyLacksHours) {
      snap.when(call -> call.path().endsWith("/pixels/p/stats"))
          .once(
              Fault.edit(
                  reply ->
                      Stream.of(90, 40, 39)
                          .forEach(((ArrayNode) reply.findValue("timeseries"))::remove)));
    }
    account.inZone(name);
    ZoneId zone = ZoneId.of(name);
    List<Tuple> expected = new ArrayList<>();
    for (String domain : List.of("blog.shop.example", "shop.example")) {
      for (int day = 4; day <= 10; day++) {
        ZonedDateTime start = LocalDate.of(2026, 3, day).atStartOfDay(zone);
        long[] hours =
            Stream.iterate(
                    start, hour -> hour.isBefore(start.plusDays(1)), hour -> hour.plusHours(1))
                .mapToLong(hour -> PixelEvents.count(pixel, domain, hour.toInstant()))
                .toArray();
        expected.add(
            tuple(
                domain,
                start.toLocalDate().toString(),
                day < 10,
                LongStream.of(hours).sum(),
                LongStream.of(hours).map(events -> events / 10).sum()));
      }
    }

    assertThat(rows("pixel_event_stats"))
        .map(
            row ->
                tuple(
                    row.get("domain"),
                    row.get("date"),
                    row.get("is_complete"),
                    row.get("total_events"),
                    TapRun.parse((String) row.get("event_type_breakdown"))
                        .path("PURCHASE")
                        .asLong()))
        .containsExactlyElementsOf(expected);
    assertThat(snap.requests(call -> call.path().endsWith("/pixels/p/stats")))
        .hasSize(firstReplyLacksHours ? 3 : 2);
  }

  @Test
  void pixelDaysKeepToTheDatesAndSpareADayThatSnapIsAboutToCut() {
    snap.world().setNow("2026-03-11T06:00:00Z");

    assertThat(
            tap.endDate("2026-03-06")
                .select("pixel_event_stats")
                .sync()
                .succeeded()
                .records("pixel_event_stats"))
        .extracting("date")
        .containsOnly("2026-03-05", "2026-03-06");
  }

  @Test
  void pixelDaysThatNoRunHasSeenGetAWarning() {
    JsonNode state = tap.select("pixel_event_stats").sync().succeeded().lastState();
    snap.world().setNow("2026-03-20T12:20:00Z");

    assertThat(tap.select("pixel_event_stats").state(state).sync().succeeded().warnings())
        .singleElement()
        .asString()
        .contains("2026-03-10..2026-03-13");
  }

  @Test
  void signalQualityCoversPixelsAndApps() {
    account.child(EntityKind.MOBILE_APP, "m");

    assertThat(rows("signal_quality"))
        .map(
            row ->
                tuple(
                    row.get("source_id"),
                    row.get("source_type"),
                    row.get("event_source"),
                    TapRun.parse((String) row.get("recommendations")).findValuesAsText("score")))
        .containsExactly(
            tuple("p", "PIXEL", "SDK", List.of("BAD")),
            tuple("p", "PIXEL", "API", List.of()),
            tuple("m", "MOBILE_APP", "MMP", List.of("GOOD")));
  }

  private Entity feed() {
    return snap.world()
        .organization("org")
        .child(EntityKind.CATALOG, "k")
        .child(EntityKind.PRODUCT_FEED, "f");
  }

  @Test
  void anUploadLosesItsPassword() {
    feed()
        .child(EntityKind.FEED_UPLOAD, "u")
        .set("url", "sftp://shop:secret@feeds.example/a.csv")
        .set("password", "secret");

    assertThat(rows("feed_uploads"))
        .extracting("id", "feed_id", "catalog_id", "organization_id", "url", "summary__total_items")
        .containsExactly(tuple("u", "f", "k", "org", "sftp://shop:***@feeds.example/a.csv", 1240L));
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 403})
  void aRefusalIsAWarningEvenForANamedAccountAndRemovesNothing(int status) {
    feed().child(EntityKind.FEED_UPLOAD, "u");
    account.child(EntityKind.PIXEL, "p2");
    List<String> streams =
        List.of("signal_quality", "pixel_event_stats", "feed_uploads", "audience_insights");
    Tap named = tap.set("ad_account_ids", "a").select(streams.toArray(String[]::new));
    try (LoadedFolder folder = new LoadedFolder("csv")) {
      folder.load(named).succeeded();
      List<Map<String, Object>> before = folder.rows("signal_quality");
      snap.when(
              call ->
                  call.path()
                      .matches(".*/(p/event_quality_scores|stats|feed_uploads|targeting_insights)"))
          .always(Fault.status(status));

      List<String> warnings = folder.load(named).succeeded().warnings();

      streams.forEach(
          stream -> assertThat(warnings).anyMatch(line -> line.contains("Skipped " + stream)));
      assertThat(folder.rows("signal_quality")).hasSize(4).isEqualTo(before);
    }
  }

  @Test
  void refusedTemplatesAreAWarning() {
    snap.when(Calls.list("dynamic_templates")).always(Fault.status(403));

    assertThat(tap.select("campaigns", "dynamic_templates").sync().succeeded().warnings())
        .singleElement()
        .asString()
        .contains("dynamic_templates");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void aFolderKeepsWhatSnapHasForgotten(String format) {
    try (LoadedFolder folder = new LoadedFolder(format)) {
      assertKeepsHistory(folder);
    }
  }

  @Test
  @NeedsPostgres
  void postgresKeepsWhatSnapHasForgotten() {
    try (PostgresDatabase database = PostgresServer.shared().newDatabase()) {
      assertKeepsHistory(database);
    }
  }

  private void assertKeepsHistory(LoadedRows loaded) {
    Entity upload = feed().child(EntityKind.FEED_UPLOAD, "old");
    Entity campaign = account.campaign("vanishing");
    account.adSquad("running");
    Tap all = tap.select("pixel_event_stats", "feed_uploads", "change_logs", "ad_squad_estimates");
    loaded.load(all).succeeded();
    snap.world().setNow("2026-03-14T12:20:00Z");
    upload.unlist();
    campaign.unlist();
    feed().child(EntityKind.FEED_UPLOAD, "new");
    AuditLog.edit(
        squad, Instant.parse("2026-03-12T00:00:00Z"), "status", "\"ACTIVE\"", "\"PAUSED\"");

    assertThat(loaded.load(all).succeeded().warnings()).isEmpty();

    assertThat(loaded.rows("pixel_event_stats"))
        .hasSize(22)
        .filteredOn("is_complete", false)
        .extracting("date")
        .containsOnly(LocalDate.of(2026, 3, 14));
    assertThat(loaded.rows("feed_uploads"))
        .extracting("id")
        .containsExactlyInAnyOrder("old", "new");
    assertThat(loaded.rows("change_logs"))
        .extracting("entity_id")
        .containsExactlyInAnyOrder("c", "vanishing", "s", "s", "running");
    for (String history : List.of("pixel_event_stats", "feed_uploads", "change_logs")) {
      assertThat(loaded.rows(history).get(0)).doesNotContainKey("removed_at");
    }
    assertThat(loaded.rows("ad_squad_estimates"))
        .filteredOn(row -> row.get("removed_at") != null)
        .extracting("ad_squad_id")
        .containsExactly("s");
  }
}
