package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.StreamsOnRequest;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.TestSnap;

/**
 * One run with every stream selected, those on request too. {@link Tap#sync} holds each record to
 * its schema, the schema's order, and a key that is unique and not null.
 */
final class EveryStreamTest {
  private static final String FIRST = "2026-03-07";
  private static final String LAST = "2026-03-10";

  private static TestSnap snap;
  private static Tap tap;
  private static JsonNode catalog;
  private static TapRun run;
  private static List<TestSnap.LoggedRequest> requests;

  @BeforeAll
  static void syncEverything() {
    snap = TestSnap.start(new WorldPlan().now(LAST + "T11:30:00Z").perAccount(2, 2, 3).ageDays(20));
    tap = Tap.on(snap).startDate(FIRST).select(StreamsOnRequest.andAllOthers());
    catalog = tap.discover();
    run = tap.sync();
    requests = snap.requests();
  }

  @AfterAll
  static void stop() {
    snap.close();
  }

  static List<String> streams() {
    return Catalogs.streams(catalog);
  }

  static Stream<String> dimensionAndLifetimeStreams() {
    return streams().stream().filter(name -> name.matches(".*_stats_(daily_by_.*|lifetime)"));
  }

  @Test
  void theRunIsCompleteAndQuiet() {
    assertThat(run.succeeded().warnings()).isEmpty();
    assertThat(run.streams()).containsExactlyInAnyOrderElementsOf(streams());
  }

  @Test
  void noListIsReadTwice() {
    assertThat(
            requests.stream()
                .filter(
                    each -> each.call().method().equals("GET") && !each.path().endsWith("/stats"))
                .map(Object::toString))
        .isNotEmpty()
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @MethodSource("streams")
  void rowsArriveAsDiscoveryDescribedThem(String stream) {
    JsonNode entry = Catalogs.entry(catalog, stream);

    assertThat(run.records(stream)).isNotEmpty();
    assertThat(run.schema(stream).at("/schema/properties"))
        .isEqualTo(entry.at("/schema/properties"));
    assertThat(Catalogs.keys(run.schema(stream))).isNotEmpty().isEqualTo(Catalogs.keys(entry));
  }

  /** The stricter of each rule that target-snowflake and target-postgres have. */
  @ParameterizedTest
  @MethodSource("streams")
  void warehousesTakeEachColumnUnchanged(String stream) {
    JsonNode schema = run.schema(stream);
    List<String> keys = Catalogs.keys(schema);

    // A versioned load appends two underscores and 13 digits to the table's name.
    assertThat(stream).matches("[a-z][a-z0-9_]{1,47}");
    for (Map.Entry<String, JsonNode> column : schema.at("/schema/properties").properties()) {
      String name = column.getKey();
      List<String> types =
          column.getValue().get("type").valueStream().map(JsonNode::asText).toList();
      assertThat(name).matches("[a-z][a-z0-9_]{1,62}");
      assertThat(types.get(0)).as(name).isIn("string", "integer", "number", "boolean");
      assertThat(types.subList(1, types.size()))
          .as(name)
          .isEqualTo(keys.contains(name) ? List.of() : List.of("null"));
      assertThat(column.getValue().path("description").asText()).as(name).isNotBlank();
      String pattern =
          switch (column.getValue().path("format").asText()) {
            case "date" -> "\\d{4}-\\d\\d-\\d\\d";
            case "date-time" -> "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?Z";
            default -> null;
          };
      if (pattern != null) {
        assertThat(run.records(stream))
            .as(name)
            .allMatch(row -> row.get(name) == null || row.get(name).toString().matches(pattern));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("dimensionAndLifetimeStreams")
  void everyCellIsTheSimulators(String stream) {
    Oracle oracle = snap.oracle();
    Oracle.OracleQuery query =
        oracle.stats(
            EntityKind.valueOf(stream.replaceFirst("_stats_.*", "").toUpperCase(Locale.ROOT)));
    if (stream.contains("_by_")) {
      String dimension = stream.replaceFirst(".*_by_", "").replace('_', ',');
      query.daily(FIRST, LAST).by(dimension.replace("interest", "lifestyle_category"));
    }

    ExpectedCells.assertEqual(run.records(stream), oracle, query);
  }

  @ParameterizedTest
  @CsvSource({
    "ad_account_stats_lifetime, id",
    "ad_stats_lifetime, id",
    "ad_stats_hourly, id start_time",
    "campaign_stats_daily_by_country, id start_time country",
    "campaign_stats_daily_by_region, id start_time region",
    "ad_squad_stats_daily_by_dma, id start_time dma",
    "ad_squad_stats_daily_by_age_gender, id start_time age_bucket gender",
    "ad_stats_daily_by_os, id start_time operating_system",
    "ad_stats_daily_by_make, id start_time make",
    "audience_segments, id ad_account_id",
    "pixels, id ad_account_id",
    "targeting_android_versions, id name",
    "targeting_postal_codes, id country_code"
  })
  void keysTellRowsApart(String stream, String key) {
    assertThat(Catalogs.keys(run.schema(stream))).containsExactly(key.split(" ", -1));
  }

  @Test
  void accountsGetWhatAddsUpOverCampaignsAndNothingElse() {
    for (String grain : List.of("daily", "hourly", "lifetime")) {
      List<Map<String, Object>> accounts = run.records("ad_account_stats_" + grain);
      List<Map<String, Object>> campaigns = run.records("campaign_stats_" + grain);
      List<String> summable =
          campaigns.get(0).keySet().stream()
              .filter(snap.oracle()::isMetric)
              .filter(snap.oracle()::isSummable)
              .toList();

      assertThat(accounts.get(0).keySet().stream().filter(snap.oracle()::isMetric))
          .contains("impressions", "conversion_purchases_value")
          .containsExactlyElementsOf(summable);
      summable.forEach(
          metric ->
              assertThat(ExpectedCells.sum(accounts, metric))
                  .as(metric)
                  .isEqualTo(ExpectedCells.sum(campaigns, metric)));
    }
  }

  @Test
  void forbiddenListsLeaveTheOtherStreamsWhole() {
    snap.when(Calls.list("invoices").or(Calls.list("members"))).always(Fault.status(403));
    try {
      TapRun first = tap.sync().succeeded();
      TapRun afterLosingTheRole =
          Tap.on(snap).select("invoices", "members", "ads").state(run.lastState()).sync();

      assertThat(first.warnings())
          .anyMatch(line -> line.contains("invoices"))
          .anyMatch(line -> line.contains("members"))
          .allMatch(line -> line.contains("403"));
      for (String stream : streams()) {
        assertThat(first.records(stream))
            .as(stream)
            .hasSize(stream.matches("invoices|members") ? 0 : run.records(stream).size());
      }
      assertThat(afterLosingTheRole.exited(3).errors())
          .anyMatch(line -> line.contains("invoices"))
          .anyMatch(line -> line.contains("members"));
      assertThat(afterLosingTheRole.records("ads")).hasSameElementsAs(run.records("ads"));
    } finally {
      snap.heal();
    }
  }
}
