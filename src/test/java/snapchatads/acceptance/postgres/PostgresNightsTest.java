package snapchatads.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.demo.world.EntityKind.AD;
import static snapchatads.demo.world.EntityKind.CAMPAIGN;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.snap.Calls;

/** One night after another: each time the tables must equal a fresh load. */
@NeedsPostgres
final class PostgresNightsTest {
  private static final String STATS = "ad_stats_daily";

  @AutoClose private final PostgresScene scene = new PostgresScene();
  private final PostgresDatabase db = scene.db;

  @Test
  void theNextNightReadsTheLookBackAndChangesOnlyWhatSnapChanged() {
    scene.load(STATS).succeeded();
    List<Object> versions = db.values("SELECT ctid::text FROM ad_stats_daily");
    scene.entity(AD, "a-ad1").on("2026-03-01").set("spend", 123_456);
    scene.entity(AD, "a-ad2").on("2026-03-02").clear();
    scene.entity(AD, "b-ad1").on("2026-03-03").clear();
    scene.entity(AD, "b-ad2").on("2026-03-03").clear();
    scene.snap.clearRequests();

    scene.load(STATS).succeeded();

    scene.assertAdStatsAreWhole();
    assertThat(firstDayAsked()).startsWith("2026-02-");
    assertThat(db.values("SELECT ctid::text FROM ad_stats_daily"))
        .hasSize(versions.size() - 3)
        .filteredOn(version -> !versions.contains(version))
        .hasSize(1);
    assertThat(db.tables()).containsExactlyInAnyOrder(STATS, "_tap_state", "_tap_runs");
  }

  @Test
  void aRenameReachesTheDaysBeforeTheLookBack() {
    scene.load(STATS).succeeded();
    scene.entity(CAMPAIGN, "a-c1").named("Spring \"sale\" {NULL}, o'clock \\ 春");
    scene.entity(AD, "b-ad2").named("NULL");

    scene.load(STATS).succeeded();

    scene.assertAdStatsAreWhole();
  }

  @Test
  void aNightReadsNoHistory() {
    scene.load(STATS).succeeded();
    db.execute(
        """
        INSERT INTO ad_stats_daily (id, ad_account_id, name, start_time)
        SELECT id, ad_account_id, name, timestamptz '2025-01-01' - n * interval '1 hour'
        FROM ad_stats_daily, generate_series(1, 10000) n WHERE date = '2026-01-01';
        ANALYZE ad_stats_daily
        """);
    long before = rowsRead();

    scene.load(STATS).succeeded();

    assertThat(rowsRead() - before).isBetween(1L, 2_000L);
  }

  private long rowsRead() {
    scene.awaitNoConnection();
    return db.number(
        """
        SELECT seq_tup_read + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE relid = t.relid)
        FROM pg_stat_user_tables t WHERE relname = 'ad_stats_daily'
        """);
  }

  @Test
  void anEntityThatIsNoLongerListedIsMarkedOnceAndUnmarkedIfItReturns() {
    Entity kept = scene.snap.account("a").child(EntityKind.CREATIVE, "kept");
    Entity gone = scene.snap.account("a").child(EntityKind.CREATIVE, "gone");
    String marked = "SELECT id, removed_at FROM creatives WHERE removed_at IS NOT NULL";
    scene.load("creatives").succeeded();
    Instant noticed = scene.snap.world().now();
    gone.unlist();

    scene.load("creatives").succeeded();
    scene.snap.world().setNow("2026-03-16T12:00:00Z");
    scene.load("creatives").succeeded();

    assertThat(db.query(marked)).containsExactly(Map.of("id", "gone", "removed_at", noticed));
    db.execute("UPDATE creatives SET removed_at = now() WHERE id = '" + kept.id() + "'");
    scene.load("creatives").succeeded();
    assertThat(db.values(marked)).containsExactly("gone");
  }

  @Test
  void aKeyThatAnotherAccountHoldsIsReplaced() {
    scene.load("campaigns").succeeded();
    db.execute("UPDATE campaigns SET ad_account_id = 'former' WHERE ad_account_id = 'a'");

    scene.load("campaigns").succeeded();

    assertThat(db.values("SELECT id || ' ' || ad_account_id FROM campaigns"))
        .containsExactlyInAnyOrder("a-c1 a", "a-c2 a", "b-c1 b", "b-c2 b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DROP TABLE ad_stats_daily CASCADE",
        "ALTER TABLE ad_stats_daily RENAME TO earlier",
        "TRUNCATE ad_stats_daily",
        "DELETE FROM ad_stats_daily WHERE ad_account_id = 'b'",
        "ALTER TABLE ad_stats_daily DROP impressions CASCADE",
        "UPDATE ad_stats_daily SET spend = 0; DROP TABLE _tap_state"
      })
  void whatSomeoneRemovedIsReadAgain(String removal) {
    scene.load(STATS).succeeded();
    db.execute(removal);

    scene.load(STATS).succeeded();

    scene.assertAdStatsAreWhole();
  }

  @Test
  void aDroppedTableIsReadAgainForAccountsThatTheNextRunLeftOut() {
    scene.load(STATS).succeeded();
    db.execute("DROP TABLE ad_stats_daily CASCADE");

    scene.loading(STATS).set("ad_account_ids", "a").run("load").succeeded();
    scene.load(STATS).succeeded();

    scene.assertAdStatsAreWhole();
  }

  @Test
  void neitherAnIdleAccountNorPrunedHistoryIsReadAgain() {
    scene.snap.account("idle").campaign("never");
    scene.load(STATS).succeeded();
    db.execute("DELETE FROM ad_stats_daily WHERE date < '2026-02-01'");
    scene.snap.clearRequests();

    scene.load(STATS).succeeded();

    assertThat(firstDayAsked()).startsWith("2026-02-");
  }

  @Test
  void aNewColumnIsFilledAndADeselectedOneStays() {
    JsonNode catalog = scene.tap().discover();
    Catalogs.entries(catalog).forEach(entry -> Catalogs.metadata(entry, "").put("selected", false));
    JsonNode entry = Catalogs.entry(catalog, STATS);
    Catalogs.metadata(entry, "").put("selected", true);
    Catalogs.metadata(entry, "impressions").put("selected", false);
    scene.into(db.urlWithPassword()).catalog(catalog).run("load").succeeded();
    assertThat(db.query("TABLE ad_stats_daily").get(0)).doesNotContainKey("impressions");

    scene.load(STATS).succeeded();
    scene.assertAdStatsAreWhole();

    scene.into(db.urlWithPassword()).catalog(catalog).run("load").succeeded();
    assertThat(db.values("SELECT impressions FROM ad_stats_daily WHERE date < '2026-02-01'"))
        .isNotEmpty()
        .doesNotContainNull();
    assertThat(db.values("SELECT impressions FROM ad_stats_daily WHERE date > '2026-03-01'"))
        .containsOnlyNulls();

    scene.load(STATS).succeeded();
    scene.assertAdStatsAreWhole();
  }

  @Test
  void whatAUserBuildsOnTheTablesSurvives() {
    scene.load("campaigns", STATS).succeeded();
    db.execute(
        """
        ALTER TABLE campaigns ADD note text;
        UPDATE campaigns SET note = 'mine';
        CREATE TABLE plans (campaign text REFERENCES campaigns ON DELETE CASCADE);
        INSERT INTO plans VALUES ('a-c1');
        CREATE VIEW everything AS SELECT * FROM ad_stats_daily;
        CREATE INDEX by_day ON ad_stats_daily (date);
        GRANT SELECT ON ad_stats_daily TO pg_monitor;
        COMMENT ON COLUMN ad_stats_daily.spend IS 'My words'
        """);
    scene.entity(CAMPAIGN, "a-c1").named("Renamed");

    scene
        .loading("campaigns", STATS)
        .set("extra_metrics", "conversion_purchases_web")
        .run("load")
        .succeeded();

    scene.assertAdStatsAreWhole();
    assertThat(
            db.values("SELECT note FROM campaigns, plans WHERE id = campaign AND name = 'Renamed'"))
        .containsExactly("mine");
    assertThat(db.number("SELECT count(*) FROM everything"))
        .isEqualTo(db.query("TABLE ad_stats_daily").size());
    assertThat(db.values("SELECT indexname FROM pg_indexes")).contains("by_day");
    assertThat(db.values("SELECT has_table_privilege('pg_monitor', 'ad_stats_daily', 'SELECT')"))
        .containsExactly(true);
    assertThat(
            db.values(
                "SELECT description FROM pg_description WHERE objoid = 'ad_stats_daily'::regclass"))
        .contains("My words");
  }

  private String firstDayAsked() {
    return scene.snap.requests(Calls.stats()).stream()
        .map(request -> request.parameter("start_time"))
        .sorted()
        .findFirst()
        .orElseThrow();
  }
}
