package snapchatads.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.World;
import snapchatads.testkit.Sql;

/** Whatever narrows the requests or keeps rows for a join must leave the answer as it is. */
final class SqlAnswersTest {
  private final World world = World.empty().setNow("2026-03-20T12:00:00Z");
  private Sql sql;

  @BeforeEach
  void connect() throws SQLException {
    Entity west = world.account("west").inZone("America/Los_Angeles");
    west.campaign("c1").named("Spring").adSquad("s1").ad("a1").spends("2026-03-01", 1);
    west.campaign("c1").adSquad("s1").ad("a1").spends("2026-03-08", 10);
    west.campaign("c1").adSquad("s1").ad("a2").spends("2026-03-09", 100);
    west.campaign("c2").named("Idle").adSquad("s2").ad("a3");
    Entity east = world.account("east").inZone("Asia/Dubai");
    east.campaign("c3").named("Summer").adSquad("s3").ad("a4").spends("2026-03-08", 1000);
    east.campaign("c3").adSquad("s3").ad("a4").spends("2026-03-15", 10000);
    sql = new Sql(world, "StartDate=2026-03-01;EndDate=2026-03-20");
  }

  @AfterEach
  void close() throws SQLException {
    sql.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          TRUE | 11111
          date = '2026-03-08' | 1010
          date > DATE '2026-03-08' | 10100
          date < DATE '2026-03-08' | 1
          date < TIMESTAMP '2026-03-08 12:00:00' | 1011
          date BETWEEN '2026-03-08' AND '2026-03-09' | 1110
          date IN ('2026-03-01', '2026-03-15') | 10001
          date = '2026-03-01' OR date = '2026-03-15' | 10001
          date = '2026-03-01' OR id = 'a4' | 11001
          date <> '2026-03-08' | 10101
          start_time >= TIMESTAMP WITH TIME ZONE '2026-03-08 08:00:00Z' | 10110
          start_time < '2026-03-08 08:00:00' | 1001
          end_time <= '2026-03-09 07:00:00' | 1011
          end_time >= '2026-03-09 07:00:00' | 10110
          ad_account_id IN ('east', 'west', 'east') AND date >= '2026-03-09' | 10100
          ad_account_id = 'west' AND campaign_id = 'c3' | 0
          ad_account_id = 'nobody' | 0
          ad_account_id IN (SELECT id FROM ad_accounts WHERE timezone LIKE 'Asia%') | 11000
          campaign_id IN ('c1', 'c3') | 11111
          campaign_id = 'c1' | 111
          ad_squad_id = 's3' | 11000
          id = 'a2' | 100
          id = '../me' | 0
          id IS NULL | 0
          (id, date) IN (('a1', DATE '2026-03-01'), ('a4', DATE '2026-03-08')) | 1001
          date = (SELECT MAX(date) FROM ad_stats_daily) | 10000
          """)
  void filtersKeepTheAnswer(String condition, long spend) throws SQLException {
    assertThat(sql.number("SELECT COALESCE(SUM(spend), 0) FROM ad_stats_daily WHERE " + condition))
        .isEqualTo(spend);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT id FROM ads ORDER BY id DESC LIMIT 1 | a4
          SELECT COUNT(*) FROM ad_stats_daily | 5
          SELECT SUM(s.spend) FROM campaigns c JOIN ad_stats_daily s ON s.campaign_id = c.id \
            WHERE c.name = 'Spring' | 111
          SELECT c.name FROM campaigns c LEFT JOIN campaign_stats_daily s ON s.id = c.id \
            WHERE s.id IS NULL | Idle
          SELECT COUNT(*) FROM ads a LEFT JOIN ad_stats_daily s \
            ON s.id = a.id AND s.date = '2026-03-08' | 4
          SELECT COUNT(*) FROM ad_stats_daily s RIGHT JOIN ads a ON s.id = a.id | 6
          SELECT COUNT(s.id) FROM campaigns c \
            LEFT JOIN (ads a JOIN ad_stats_daily s ON s.id = a.id) ON a.campaign_id = c.id | 5
          SELECT SUM(t.spend) FROM campaigns c LEFT JOIN (SELECT campaign_id, SUM(spend) spend \
            FROM ad_stats_daily GROUP BY campaign_id) t ON t.campaign_id = c.id | 11111
          SELECT SUM((SELECT SUM(spend) FROM ad_stats_daily s WHERE s.id = a.id)) FROM ads a | 11111
          SELECT id FROM ads a WHERE NOT EXISTS (SELECT 1 FROM ad_stats_daily s WHERE s.id = a.id) | a3
          SELECT id FROM ads WHERE id NOT IN (SELECT id FROM ad_stats_daily) | a3
          SELECT SUM(b.spend) FROM ad_stats_daily a JOIN ad_stats_daily b \
            ON a.id = b.id AND b.date > a.date | 10010
          SELECT COUNT(*) FROM ad_stats_daily JOIN campaign_stats_daily \
            USING (ad_account_id, start_time) | 5
          SELECT id FROM (SELECT id, RANK() OVER (ORDER BY spend) r FROM ad_stats_daily) \
            WHERE r = 3 | a2
          SELECT LISTAGG(id) WITHIN GROUP (ORDER BY spend DESC) FROM ad_stats_daily | a4,a4,a2,a1,a1
          WITH t AS (SELECT * FROM campaign_stats_daily) \
            SELECT MAX(spend) FROM t WHERE spend < (SELECT MAX(spend) FROM t) | 1000
          SELECT COUNT(*) FROM (SELECT id FROM ads UNION ALL SELECT id FROM campaigns) | 7
          SELECT COUNT(*) FROM AdSquads; | 3
          SELECT COUNT(*) FROM (SELECT campaign_id, COUNT(*) FROM ads GROUP BY 1) | 3
          SELECT COUNT(*) FROM SYSTEM_RANGE(1, (SELECT COUNT(*) FROM ads)) | 4
          SELECT COUNT(*) FROM UNNEST(ARRAY(SELECT id FROM ads)) | 4
          CALL (SELECT SUM(spend) FROM ad_stats_daily WHERE id = 'a1') | 11
          VALUES (SELECT SUM(spend) FROM ad_stats_daily WHERE id = 'a1') | 11
          WITH RECURSIVE run(d, total) AS (SELECT MIN(date), CAST(0 AS BIGINT) FROM ad_stats_daily \
            UNION ALL SELECT CAST(d AS DATE) + 1, total + (SELECT COALESCE(SUM(spend), 0) FROM ad_stats_daily \
            WHERE date = d) FROM run WHERE d < DATE '2026-03-10') SELECT MAX(total) FROM run | 1111
          """)
  void joinsAndSubqueriesGiveTheAnswer(String query, String answer) throws SQLException {
    assertThat(sql.column(query)).singleElement().hasToString(answer);
  }

  @Test
  void aSecondRunOfOneStatementSeesNewData() throws SQLException {
    String query =
        "SELECT SUM(spend) FROM ad_stats_daily WHERE date = ? AND id IN (SELECT id FROM ads)";
    try (PreparedStatement statement = sql.connection().prepareStatement(query)) {
      statement.setObject(1, LocalDate.parse("2026-03-09"));
      assertThat(Sql.rows(statement.executeQuery())).containsExactly(List.of(new BigDecimal(100)));

      world.account("west").campaign("c2").adSquad("s2").ad("new").spends("2026-03-09", 5);
      assertThat(Sql.rows(statement.executeQuery())).containsExactly(List.of(new BigDecimal(105)));

      statement.setObject(1, LocalDate.parse("2026-03-01"));
      assertThat(Sql.rows(statement.executeQuery())).containsExactly(List.of(BigDecimal.ONE));
    }
  }

  @Test
  void twoStatementsOfOneConnectionCanBeReadInTurn() throws SQLException {
    try (Statement first = sql.connection().createStatement()) {
      ResultSet ads = first.executeQuery("SELECT id FROM ads");
      assertThat(ads.next()).isTrue();
      assertThat(sql.column("SELECT id FROM campaigns")).hasSize(3);
      assertThat(Sql.rows(ads)).hasSize(3);
    }
  }

  @Test
  void maxRowsCapsRowsButNotSums() throws SQLException {
    try (Sql capped = new Sql(world, "MaxRows=2;StartDate=2026-03-01;EndDate=2026-03-20")) {
      assertThat(capped.rows("SELECT id FROM ads LIMIT 3")).hasSize(2);
      assertThat(capped.rows("SELECT id, SUM(spend) FROM ad_stats_daily GROUP BY id")).hasSize(3);
    }
  }
}
