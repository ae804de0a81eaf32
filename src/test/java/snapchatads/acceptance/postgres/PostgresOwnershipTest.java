package snapchatads.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Tap;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.postgres.PostgresServer;
import snapchatads.testkit.snap.Calls;

/** The tap changes only what it made, knows that again later, and needs few rights. */
@NeedsPostgres
final class PostgresOwnershipTest {
  @AutoClose private final PostgresScene scene = new PostgresScene();
  private final PostgresDatabase db = scene.db;

  @ParameterizedTest
  @CsvSource({"TABLE, campaigns", "VIEW, campaigns", "TABLE, _tap_state"})
  void somethingElseOfTheSameNameIsRefusedBeforeAnythingIsMade(String kind, String name) {
    db.execute("CREATE %s %s AS SELECT 'mine' AS id".formatted(kind, name));
    List<Object> before = db.tables();

    assertThat(scene.load("ads", "campaigns").exited(1).errors())
        .singleElement()
        .asString()
        .contains("snapchat_ads." + name, "did not make it");
    assertThat(db.values("TABLE " + name)).containsExactly("mine");
    assertThat(db.tables()).isEqualTo(before);
  }

  @Test
  void aTableThatTookThePlaceOfOursIsRefused() {
    scene.load("campaigns").succeeded();
    db.execute("ALTER TABLE campaigns RENAME TO ours; CREATE TABLE campaigns AS TABLE ours");

    assertThat(scene.load("campaigns").exited(1).stderr()).contains("did not make it");
  }

  @Test
  void aUsersColumnIsNotTakenOver() {
    scene.load("ad_stats_daily").succeeded();
    db.execute("ALTER TABLE ad_stats_daily ADD conversion_purchases_web text DEFAULT 'mine'");

    assertThat(
            scene
                .loading("ad_stats_daily")
                .set("extra_metrics", "conversion_purchases_web")
                .run("load")
                .exited(1)
                .stderr())
        .contains("did not make its column conversion_purchases_web");
    assertThat(db.values("SELECT conversion_purchases_web FROM ad_stats_daily"))
        .containsOnly("mine");
  }

  @Test
  void aReportWhoseKeyChangedIsRefused() {
    Tap tap = scene.loading("mine");
    Map<String, String> plain = Map.of("name", "mine", "level", "ad", "granularity", "DAY");
    Map<String, String> byCountry =
        Map.of("name", "mine", "level", "ad", "granularity", "DAY", "dimension", "country");
    tap.set("reports", List.of(plain)).run("load").succeeded();

    assertThat(tap.set("reports", List.of(byCountry)).run("load").exited(1).stderr())
        .contains("snapchat_ads.mine", "its key was");
  }

  @Test
  void aLaterFormatIsRefused() {
    scene.load("campaigns").succeeded();
    db.execute("COMMENT ON CONSTRAINT tap_snapchat_ads ON _tap_state IS '{\"format\": 2}'");

    assertThat(scene.load("campaigns").exited(1).stderr()).contains("newer version");
  }

  /** The file is a pg_dump of these streams in this scene. Never write it anew. */
  @Test
  void aDumpOfFormat1IsContinued() {
    PostgresServer.output(
        db.client(
            "psql",
            "-qXv",
            "ON_ERROR_STOP=1",
            "-f",
            "src/test/resources/snapchatads/postgres/format-1.sql"));
    List<Object> january =
        db.values("SELECT spend FROM ad_stats_daily WHERE date < '2026-02-01' ORDER BY id, date");
    scene.entity(EntityKind.CAMPAIGN, "a-c1").named("Renamed");
    scene.entity(EntityKind.AD, "a-ad1").on("2026-03-02").clear();

    scene.into(db.urlWithPassword()).catalog(scene.fewColumns()).run("load").succeeded();

    scene.assertAdStatsAreWhole();
    assertThat(january).isNotEmpty();
    assertThat(db.values("SELECT name FROM campaigns")).hasSize(4).contains("Renamed");
    assertThat(scene.snap.requests(Calls.stats()))
        .allMatch(request -> request.parameter("start_time").compareTo("2026-02") > 0);
  }

  @Test
  void theSchemaIsMadeOnlyIfTheRoleMay() {
    Tap tap = scene.loading("campaigns").set("destination_schema", "My \"ads\"; --");

    assertThat(tap.run("load").exited(1).stderr()).contains("permission denied", "CREATE SCHEMA");
    db.execute("GRANT CREATE ON DATABASE %s TO %1$s".formatted(db.name()));
    tap.run("load").succeeded();

    assertThat(db.query("TABLE \"My \"\"ads\"\"; --\".campaigns")).hasSize(4);
  }

  @Test
  void checkTriesTheDestinationAndLeavesNothing() {
    Tap tap = scene.into(db.urlWithPassword());

    assertThat(tap.run("check").succeeded().stdout()).doesNotContain(db.password());
    assertThat(db.tables()).isEmpty();

    db.execute("REVOKE CREATE ON SCHEMA snapchat_ads FROM " + db.name());
    assertThat(tap.run("check").exited(1).stderr()).contains("permission denied");
  }
}
