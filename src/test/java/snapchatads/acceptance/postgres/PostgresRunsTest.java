package snapchatads.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.acceptance.postgres.PostgresScene.await;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Launched;
import snapchatads.testkit.Tap;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.snap.Calls;

/** Runs at the same time, each a process of its own. */
@NeedsPostgres
final class PostgresRunsTest {
  private static final String STATS = "ad_stats_daily";

  @AutoClose private final PostgresScene scene = new PostgresScene();
  private final PostgresDatabase db = scene.db;
  private final CompletableFuture<Void> asked = new CompletableFuture<>();
  private final CompletableFuture<Void> answer = new CompletableFuture<>();

  /** Starts a run, and holds it at its first request for stats. */
  private Launched startAndHold(Tap tap) {
    scene.snap.onRequest(
        call -> {
          if (Calls.stats().test(call) && asked.complete(null)) {
            answer.join();
          }
        });
    Launched run = start(tap);
    await(asked::isDone);
    return run;
  }

  private static Launched start(Tap tap) {
    String java = System.getProperty("java.home") + "/bin/java";
    String classes = System.getProperty("java.class.path");
    return tap.endDate(PostgresScene.LAST)
        .launchWith(
            List.of(java, "-XX:TieredStopAtLevel=1", "-cp", classes, "snapchatads.cli.Main"),
            "load");
  }

  @Test
  void aRunThatOverlapsIsTurnedAwayAndOthersAreNot() {
    try (Launched first = startAndHold(scene.loading(STATS).set("ad_account_ids", "a"))) {
      assertThat(scene.connections("true")).isEqualTo(4);
      assertThat(scene.load("campaigns", STATS).exited(1).errors())
          .singleElement()
          .asString()
          .startsWith("Another run is loading table snapchat_ads.ad_stats_daily for a ");
      assertThat(db.tables()).doesNotContain("campaigns");
      scene.load("campaigns").succeeded();
      scene.loading(STATS).set("ad_account_ids", "b").run("load").succeeded();

      answer.complete(null);
      first.finish().succeeded();
    }
    scene.assertAdStatsAreWhole();
    assertThat(db.query("TABLE _tap_runs")).isEmpty();
  }

  @Test
  void theClaimsOfAKilledRunEndWithIt() {
    try (Launched first = startAndHold(scene.loading(STATS))) {
      first.kill().finish();
    }
    answer.complete(null);
    scene.awaitNoConnection();

    scene.load(STATS).succeeded();

    scene.assertAdStatsAreWhole();
  }

  @Test
  void aRunThatLostItsConnectionsWritesNothingOverTheNextRun() {
    try (Launched first = startAndHold(scene.loading(STATS))) {
      db.query(
          "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '"
              + db.name()
              + "'");
      scene.awaitNoConnection();
      scene.load(STATS).succeeded();
      List<String> loaded = scene.expectedAdStats();
      scene.snap.world().all(EntityKind.AD).forEach(ad -> ad.on("2026-03-01").set("spend", 1));

      answer.complete(null);

      assertThat(first.finish().exited(1).errors())
          .singleElement()
          .asString()
          .contains("PostgreSQL");
      assertThat(scene.adStats()).containsExactlyInAnyOrderElementsOf(loaded);
    }
  }

  @Test
  void jobsThatSplitTheAccountsRaceToMakeTheSchemaAndShareTheOrganization() {
    db.execute(
        "DROP SCHEMA snapchat_ads; GRANT CREATE ON DATABASE %s TO %1$s".formatted(db.name()));
    Tap tap =
        scene.loading(
            "organizations", "ad_accounts", "members", "funding_sources", "campaigns", STATS);
    CompletableFuture<Void> other = new CompletableFuture<>();
    // Both get the list of accounts together, and neither gets stats until both have claimed.
    scene.snap.onRequest(
        call -> {
          if (Calls.list("adaccounts").test(call)) {
            if (!asked.complete(null)) {
              other.complete(null);
            }
            other.join();
          } else if (Calls.stats().test(call)) {
            answer.join();
          }
        });

    try (Launched a = start(tap.set("ad_account_ids", "a"));
        Launched b = start(tap.set("ad_account_ids", "b"))) {
      await(
          () ->
              db.tables().contains(STATS)
                  && db.number("SELECT count(DISTINCT run) FROM _tap_runs") == 2);
      answer.complete(null);
      a.finish().succeeded();
      b.finish().succeeded();
    }

    scene.assertAdStatsAreWhole();
    assertThat(db.values("SELECT id FROM ad_accounts WHERE removed_at IS NULL"))
        .containsExactlyInAnyOrder("a", "b");
    assertThat(db.query("TABLE organizations")).hasSize(1);
  }
}
