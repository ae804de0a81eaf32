package snapchatads.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import snapchatads.acceptance.streams.ExpectedCells;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.StreamsOnRequest;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.postgres.PostgresServer;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.TestSnap;

@NeedsPostgres
final class PostgresEveryStreamTest {
  private static final String FIRST = "2026-03-09";
  private static final String LAST = "2026-03-10";

  @AutoClose private final PostgresDatabase db = PostgresServer.shared().newDatabase();

  @AutoClose
  private final TestSnap snap =
      TestSnap.start(new WorldPlan().now(LAST + "T11:30:00Z").perAccount(2, 2, 3).ageDays(20));

  private final Tap tap = Tap.on(snap).startDate(FIRST).set("destination", db.urlWithPassword());

  @Test
  void eachStreamHasItsRowsItsKeyAndItsDescriptionsAfterTwoNights() {
    tap.select(StreamsOnRequest.andAllOthers()).run("load").succeeded();
    assertThat(tap.select(StreamsOnRequest.andAllOthers()).run("load").succeeded().warnings())
        .isEmpty();

    TapRun singer =
        tap.unset("destination").select(StreamsOnRequest.andAllOthers()).sync().succeeded();
    for (String stream : singer.streams()) {
      JsonNode schema = singer.schema(stream);
      List<String> columns = Catalogs.columns(schema);
      List<Map<String, Object>> rows =
          db.query("SELECT \"%s\" FROM %s".formatted(String.join("\", \"", columns), stream));
      assertThat(rows.stream().map(PostgresEveryStreamTest::plain))
          .as(stream)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(
              singer.records(stream).stream().map(PostgresEveryStreamTest::plain).toList());
      assertThat(
              db.values(
                  """
                  SELECT attname FROM pg_index JOIN pg_attribute ON attrelid = indexrelid
                  WHERE indrelid = '%s'::regclass AND indisprimary ORDER BY attnum
                  """
                      .formatted(stream)))
          .isEqualTo(Catalogs.keys(schema));
      assertThat(
              db.values(
                  "SELECT description FROM pg_description WHERE objoid = '%s'::regclass"
                      .formatted(stream)))
          .hasSize(db.query("TABLE " + stream).get(0).size() + 1)
          .containsAll(
              schema
                  .at("/schema/properties")
                  .valueStream()
                  .map(each -> each.get("description").asText())
                  .toList());
    }
    Oracle oracle = snap.oracle();
    ExpectedCells.assertEqual(
        db.query("TABLE ad_stats_hourly"), oracle, oracle.stats(EntityKind.AD).hourly(FIRST, LAST));
    ExpectedCells.assertEqual(
        db.query("TABLE campaign_stats_daily_by_country"),
        oracle,
        oracle.stats(EntityKind.CAMPAIGN).daily(FIRST, LAST).by("country"));
  }

  @Test
  void typesAreRealAndABudgetKeepsAll64Bits() {
    snap.world()
        .all(EntityKind.CAMPAIGN)
        .get(0)
        .set("daily_budget_micro", Long.MAX_VALUE)
        .named("a\0b");

    tap.select("campaigns", "ad_squads", "ad_stats_daily").run("load").succeeded();

    assertThat(db.values("SELECT daily_budget_micro FROM campaigns WHERE name = 'a\uFFFDb'"))
        .containsExactly(Long.MAX_VALUE);
    assertThat(
            db.values(
                "SELECT concat_ws(' ', table_name, column_name, udt_name) FROM information_schema.columns WHERE table_schema = 'snapchat_ads'"))
        .contains(
            "ad_stats_daily date date",
            "ad_stats_daily start_time timestamptz",
            "ad_stats_daily spend int8",
            "ad_stats_daily spend_amount numeric",
            "ad_stats_daily is_final bool",
            "ad_squads delivery_status jsonb",
            "campaigns removed_at timestamptz");
  }

  @Test
  void theDemoLoadsWithNoConfigAndIsNeverMixedWithRealRows() {
    Tap.alone()
        .variable("PGPASSWORD", db.password())
        .run("load", "--demo", "--into", db.url())
        .succeeded();

    assertThat(db.number("SELECT sum(spend) FROM ad_stats_daily WHERE date < CURRENT_DATE - 4"))
        .isPositive()
        .isEqualTo(
            db.number("SELECT sum(spend) FROM campaign_stats_daily WHERE date < CURRENT_DATE - 4"));
    assertThat(tap.run("load").exited(1).stderr()).contains("holds invented rows");
  }

  /** Numbers and JSON by their value, and times as text. */
  private static Map<String, Object> plain(Map<String, Object> row) {
    Map<String, Object> plain = new TreeMap<>(row);
    plain.replaceAll(
        (name, value) -> {
          String text = String.valueOf(value);
          return value instanceof Number
              ? new BigDecimal(text).stripTrailingZeros()
              : text.matches("(?s)\\{(\".*)?}|\\[.*]") ? TapRun.parse(text) : text;
        });
    return plain;
  }
}
