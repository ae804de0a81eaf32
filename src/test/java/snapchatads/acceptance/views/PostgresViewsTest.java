package snapchatads.acceptance.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import snapchatads.testkit.Tap;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.postgres.PostgresServer;

/** The views in PostgreSQL, after two jobs that loaded side by side. */
@NeedsPostgres
final class PostgresViewsTest extends ViewChecks {
  private static final String VIEWS =
      "SELECT viewname FROM pg_views WHERE schemaname = 'snapchat_ads'";

  private PostgresDatabase loaded;

  @BeforeAll
  void loadAll() {
    loaded = PostgresServer.shared().newDatabase();
    Stream.of("shop", "bank")
        .map(id -> tap().set("ad_account_ids", id))
        .map(
            job ->
                CompletableFuture.supplyAsync(
                    () -> loaded.load(job), task -> new Thread(task).start()))
        .toList()
        .forEach(job -> assertThat(job.join().succeeded().warnings()).isEmpty());
  }

  @AfterAll
  void dropDatabase() {
    loaded.close();
  }

  @Override
  List<Map<String, Object>> query(String sql) {
    return loaded.query(sql);
  }

  @Test
  void whatIsTheUsersSurvivesAndAViewLeavesARenamedTable() throws SQLException {
    try (PostgresDatabase db = PostgresServer.shared().newDatabase()) {
      Tap tap = Tap.on(snap).select("ad_stats_daily", "campaign_stats_daily");
      db.execute("CREATE VIEW campaign_report AS SELECT 7 AS mine");
      db.execute("ALTER VIEW campaign_report OWNER TO " + db.name());
      db.load(tap).succeeded();
      assertThat(db.values(VIEWS)).containsExactlyInAnyOrder("campaign_report", "ad_report");
      long rows = db.number("SELECT count(*) FROM ad_report");
      db.execute(
          """
          CREATE VIEW on_top AS SELECT ad_id FROM ad_report;
          GRANT SELECT ON ad_report TO PUBLIC;
          ALTER TABLE ad_stats_daily RENAME TO earlier;
          TRUNCATE earlier""");

      assertThat(db.load(tap).succeeded().warnings()).isEmpty();
      try (Connection reader = db.connect()) {
        reader.setAutoCommit(false);
        reader.createStatement().execute("SELECT * FROM on_top");
        assertThat(db.load(tap).succeeded().warnings()).isEmpty();
      }

      assertThat(db.number("SELECT count(*) FROM on_top")).isPositive().isEqualTo(rows);
      assertThat(db.number("SELECT mine FROM campaign_report")).isEqualTo(7);
      assertThat(db.values("SELECT has_table_privilege('public', 'ad_report', 'SELECT')"))
          .containsExactly(true);
      assertThat(db.values("SELECT col_description('ad_report'::regclass, 1)"))
          .containsExactly("The day, in the account's time zone.");
    }
  }

  @Test
  void pacingGainsItsLifetimeColumnsAndLosesWhatSnapNoLongerLists() {
    try (PostgresDatabase db = PostgresServer.shared().newDatabase()) {
      String counts = "SELECT count(*) || ' ' || count(lifetime_spend_amount) FROM budget_pacing";
      db.load(Tap.on(snap)).succeeded();
      assertThat(db.values(counts)).containsExactly("5 0");

      db.load(Tap.on(snap).select("*_lifetime")).succeeded();
      db.execute("UPDATE campaigns SET removed_at = now() WHERE id = 'sale'");

      assertThat(db.values(counts)).containsExactly("3 3");
    }
  }
}
