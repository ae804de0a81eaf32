package snapchatads.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Supplier;
import snapchatads.acceptance.load.KilledLoads;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.postgres.PostgresServer;

@NeedsPostgres
final class PostgresKillIT extends KilledLoads<PostgresDatabase> {
  private Object lastStatement;

  @Override
  protected PostgresDatabase newDestination() {
    return PostgresServer.shared().newDatabase();
  }

  /** Statements that are under way: any, those on the stats, and those on the state. */
  @Override
  protected List<Supplier<Object>> gauges(PostgresDatabase db) {
    return List.of(
        () -> statement(db, "."),
        () -> statement(db, "^(COPY|INSERT|DELETE|UPDATE|CREATE UNLOGGED).*_stats_daily"),
        () -> statement(db, "_tap_state"));
  }

  private Object statement(PostgresDatabase db, String pattern) {
    List<Object> running =
        db.values(
            """
            SELECT btrim(query) FROM pg_stat_activity
            WHERE usename = '%s' AND xact_start IS NOT NULL AND btrim(query) ~ '%s'
            """
                .formatted(db.name(), pattern));
    lastStatement = running.isEmpty() ? lastStatement : running.get(0);
    return lastStatement;
  }

  @Override
  protected String phase(PostgresDatabase db) {
    String sessions = "SELECT FROM pg_stat_activity WHERE usename = '" + db.name() + "'";
    PostgresScene.await(() -> db.query(sessions).isEmpty());
    return "at " + String.valueOf(lastStatement).replaceFirst("(?s)\\s.*", "");
  }

  @Override
  protected void assertNothingIsLeftOver(PostgresDatabase db) {
    assertThat(db.tables())
        .containsExactlyInAnyOrder(
            "campaigns",
            "ads",
            "campaign_stats_daily",
            "ad_stats_daily",
            "_tap_state",
            "_tap_runs");
    assertThat(db.query("TABLE _tap_runs")).isEmpty();
  }
}
