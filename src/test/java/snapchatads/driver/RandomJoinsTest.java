package snapchatads.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Sql;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.TestSnap;

/** Seeded queries give the same rows as on plain H2 tables that hold the simulator's data. */
final class RandomJoinsTest {
  private static final int QUERIES = Integer.getInteger("queries", 150);
  private static final String FIRST = "2026-06-01";
  private static final String LAST = "2026-06-06";

  private final Random random = new Random(1);
  private final TestSnap snap =
      TestSnap.start(new WorldPlan().now("2026-06-20T12:00:00Z").eventful());
  private final List<Entity> ads = snap.oracle().entities(EntityKind.AD);

  @Test
  void giveTheRowsOfPlainTables() throws SQLException {
    try (Sql live = new Sql(snap, "StartDate=" + FIRST + ";EndDate=" + LAST);
        Connection plain = DriverManager.getConnection("jdbc:h2:mem:");
        Statement statement = plain.createStatement()) {
      fill(plain);
      int withRows = 0;
      for (int i = 0; i < QUERIES; i++) {
        String query = query();
        List<List<Object>> expected = Sql.rows(statement.executeQuery(query));
        assertThat(live.rows(query)).as(query).containsExactlyInAnyOrderElementsOf(expected);
        withRows += expected.isEmpty() ? 0 : 1;
      }
      assertThat(withRows).isGreaterThan(QUERIES / 2);
    }
  }

  private String query() {
    String stats =
        oneOf(
            "ad_stats_daily",
            "(SELECT * FROM ad_stats_daily t WHERE " + onStats("t") + ")",
            "(SELECT id, ad_account_id, campaign_id, MAX(date) date, SUM(spend) spend"
                + " FROM ad_stats_daily GROUP BY id, ad_account_id, campaign_id)");
    String link = oneOf("s.id = a.id", "s.campaign_id = a.campaign_id", "s.id > a.id");
    String on = link + " AND " + oneOf("TRUE", onStats("s"), onIds("a"));
    String join = oneOf(" JOIN ", " LEFT JOIN ", " RIGHT JOIN ");
    String where = " WHERE " + oneOf("TRUE", onStats("s"), onIds("a"), "s.spend IS NULL");
    String select = "SELECT a.id, s.id, s.date, s.spend FROM ";
    return oneOf(
        select + "ads a" + join + stats + " s ON " + on + where,
        select + stats + " s" + join + "ads a ON " + on + where,
        select
            + "ads b LEFT JOIN (ads a"
            + join
            + stats
            + " s ON "
            + on
            + ") ON a.id = b.id"
            + where,
        select + "ads a" + join + stats + " s ON " + on + join + "ads b ON b.id = s.id" + where,
        "SELECT a.id, (SELECT SUM(spend) FROM " + stats + " s WHERE " + on + ") FROM ads a",
        "SELECT a.id FROM ads a WHERE EXISTS (SELECT spend FROM " + stats + " s WHERE " + on + ")",
        "SELECT id, spend FROM "
            + stats
            + " s WHERE id IN (SELECT id FROM ads a WHERE "
            + on
            + ")");
  }

  private String onStats(String table) {
    String day = "DATE '2026-06-0" + (2 + random.nextInt(4)) + "'";
    return oneOf(onIds(table), table + ".date " + oneOf("=", "<", "<=", ">", ">=") + " " + day);
  }

  private String onIds(String table) {
    Entity ad = ads.get(random.nextInt(ads.size()));
    Entity other = ads.get(random.nextInt(ads.size()));
    return table
        + oneOf(
            ".id IN ('" + ad.id() + "', '" + other.id() + "')",
            ".campaign_id = '" + parent(ad, EntityKind.CAMPAIGN) + "'",
            ".ad_account_id = '" + parent(ad, EntityKind.AD_ACCOUNT) + "'");
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void fill(Connection plain) throws SQLException {
    String ids = "id VARCHAR, campaign_id VARCHAR, ad_account_id VARCHAR";
    run(plain, "CREATE TABLE ads (" + ids + ")");
    run(plain, "CREATE TABLE ad_stats_daily (" + ids + ", date DATE, spend BIGINT)");
    for (Entity ad : ads) {
      String campaign = parent(ad, EntityKind.CAMPAIGN);
      String account = parent(ad, EntityKind.AD_ACCOUNT);
      run(plain, "INSERT INTO ads VALUES (?, ?, ?)", ad.id(), campaign, account);
      for (Oracle.OracleRow row : snap.oracle().stats(ad).daily(FIRST, LAST).rows()) {
        String insert = "INSERT INTO ad_stats_daily VALUES (?, ?, ?, ?, ?)";
        run(plain, insert, ad.id(), campaign, account, row.date(), row.count("spend"));
      }
    }
  }

  private static void run(Connection connection, String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      statement.execute();
    }
  }

  private static String parent(Entity ad, EntityKind kind) {
    return ad.above(kind).orElseThrow().id();
  }
}
