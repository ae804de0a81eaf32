package snapchatads.driver.h2;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.driver.scan.RowRule;
import snapchatads.driver.scan.ScanResources;
import snapchatads.driver.scan.StatementRun;
import snapchatads.driver.schema.TableRegistry;
import snapchatads.testkit.Sql;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.TestSnap;

/** Conditions on date and account pass through views that join and group the tables. */
final class ViewPushdownTest {
  private static final String VIEW =
      """
      CREATE VIEW report AS
      SELECT s.ad_account_id, s.date, c.name, SUM(s.spend) spend FROM ad_stats_daily s
      LEFT JOIN ads a ON a.id = s.id AND a.ad_account_id = s.ad_account_id
      LEFT JOIN creatives c ON c.id = a.creative_id AND c.ad_account_id = a.ad_account_id
      GROUP BY s.ad_account_id, s.date, c.name""";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "report r",
        "(SELECT * FROM report) r",
        "(SELECT DISTINCT ad_account_id, date FROM report) d JOIN report r USING (ad_account_id, date)"
      })
  void onlyTheAccountAndDaysAskedForAreRead(String from) throws SQLException {
    try (TestSnap snap = TestSnap.start(new WorldPlan().now("2026-06-30T18:00:00Z").accounts(3))) {
      Config config = Config.of(snap.settings()).with(Settings.REQUESTS_PER_SECOND, "10000");
      List<Entity> accounts = snap.oracle().entities(EntityKind.AD_ACCOUNT);
      String id = accounts.get(0).id();
      H2Database database = new H2Database(TableRegistry.all(config), List.of());
      try (var resources = ScanResources.of(config, snap.world().now(), RowRule.ALL_METRICS);
          H2Session session = database.connect()) {
        String url = session.getMetaData().getURL();
        try (Connection owner = DriverManager.getConnection(url, "owner", "");
            Statement statement = owner.createStatement()) {
          statement.execute(VIEW);
        }
        PreparedStatement query =
            session.prepareStatement(
                "SELECT SUM(r.spend) FROM "
                    + from
                    + " WHERE r.ad_account_id IN (?, 'nobody') AND r.date BETWEEN '2026-06-20' AND ?");
        query.setString(1, id);
        query.setString(2, "2026-06-26");
        session.bind(query, new StatementRun(resources), 0);

        assertThat(Sql.rows(query.executeQuery()).get(0).get(0))
            .hasToString(
                ""
                    + snap.oracle()
                        .stats(accounts.get(0))
                        .daily("2026-06-20", "2026-06-26")
                        .sum("spend"));
      } finally {
        database.close();
      }
      for (Entity other : accounts.subList(1, 3)) {
        assertThat(snap.requests(snap.underAccount(other.id()))).isEmpty();
      }
      assertThat(snap.requests(Calls.covering("2026-06-19").or(Calls.covering("2026-06-27"))))
          .isEmpty();
    }
  }
}
