package snapchatads.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.acceptance.postgres.PostgresScene.await;
import static snapchatads.acceptance.postgres.PostgresScene.inBackground;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.postgres.PostgresServer;

/** The server fails in the middle of a slice. */
@NeedsPostgres
final class PostgresOutagesTest {
  private static final String STATS = "ad_stats_daily";

  /** Has the server do this at one of account b's rows. */
  private static void atARow(PostgresDatabase db, String statement) {
    db.execute(
        """
        CREATE FUNCTION trouble() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN %s; RETURN NEW; END$$;
        CREATE TRIGGER trouble BEFORE INSERT ON ad_stats_daily FOR EACH ROW
        WHEN (NEW.id = 'b-ad2' AND NEW.date = '2026-03-05') EXECUTE FUNCTION trouble()
        """
            .formatted(statement));
  }

  @Test
  void aCrashInTheMiddleOfCopyLeavesWholeSlicesAndTheNextRunCompletes() {
    try (PostgresServer server = PostgresServer.start("fsync=off");
        PostgresScene scene = new PostgresScene(server)) {
      scene.load(STATS).succeeded();
      scene.db.execute("TRUNCATE ad_stats_daily");
      atARow(scene.db, "PERFORM pg_sleep(600)");
      CompletableFuture<TapRun> run = inBackground(() -> scene.load(STATS));
      await(() -> scene.connections("query LIKE 'COPY %' AND wait_event = 'PgSleep'") == 1);

      server.crash();

      assertThat(run.join().exited(1).errors())
          .singleElement()
          .asString()
          .contains("the server runs");
      server.resume();
      assertThat(scene.adStats()).isSubsetOf(scene.expectedAdStats());
      assertThat(
              scene.db.query(
                  "SELECT FROM ad_stats_daily WHERE ad_account_id = 'b' AND date = '2026-03-04'"))
          .isEmpty();
      scene.db.execute("DROP TRIGGER trouble ON ad_stats_daily");
      scene.load(STATS).succeeded();
      scene.assertAdStatsAreWhole();
    }
  }

  @Test
  void aFullDiskLeavesTheOldRowsOfItsSlice() {
    try (PostgresScene scene = new PostgresScene()) {
      scene.load(STATS).succeeded();
      List<Object> before = scene.adStats();
      scene.entity(EntityKind.AD, "b-ad1").on("2026-03-04").clear();
      scene.entity(EntityKind.AD, "b-ad1").on("2026-03-05").set("spend", 7);
      atARow(scene.db, "RAISE disk_full");

      assertThat(scene.load(STATS).exited(1).errors())
          .singleElement()
          .asString()
          .contains("Free some space");

      assertThat(scene.adStats()).containsExactlyInAnyOrderElementsOf(before);
      assertThat(scene.db.tables()).containsExactlyInAnyOrder(STATS, "_tap_state", "_tap_runs");
      scene.db.execute("DROP TRIGGER trouble ON ad_stats_daily");
      scene.load(STATS).succeeded();
      scene.assertAdStatsAreWhole();
    }
  }
}
