package snapchatads.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Sql;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.TestSnap;

/** A table is one fixed set of rows, and its inputs are either given or refused. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class TableMeaningTest {
  private static final String SETTINGS =
      "StartDate=2026-05-01;EndDate=2026-06-10;Reports='[{\"name\": \"totals\", \"level\":"
          + " \"campaign\", \"granularity\": \"TOTAL\", \"metrics\": [\"spend\"]}]'";

  private final TestSnap snap =
      TestSnap.start(
          new WorldPlan()
              .now("2026-06-20T12:00:00Z")
              .accounts(2)
              .zones("America/Los_Angeles")
              .ageDays(90)
              .eventful());

  @AutoClose private final Sql sql = new Sql(snap, SETTINGS);

  TableMeaningTest() throws SQLException {}

  private Oracle.OracleQuery ads(String first, String last) {
    return snap.oracle().stats(EntityKind.AD).daily(first, last);
  }

  @Test
  void theColumnsUsedDoNotChangeTheRows() throws SQLException {
    long count = sql.number("SELECT COUNT(*) FROM ad_stats_daily");

    assertThat(count).isGreaterThan(ads("2026-05-01", "2026-06-10").rows().size());
    assertThat(sql.number("SELECT COUNT(*), SUM(spend) FROM ad_stats_daily")).isEqualTo(count);
    assertThat(sql.rows("SELECT swipes FROM ad_stats_daily")).hasSize((int) count);
  }

  @Test
  void noConditionReachesPastTheDatesOfTheConnection() throws SQLException {
    assertThat(
            sql.number(
                "SELECT SUM(spend) FROM ad_stats_daily WHERE date BETWEEN '2026-04-01' AND '2026-06-19'"))
        .isEqualTo(ads("2026-05-01", "2026-06-10").sum("spend"));
  }

  @ParameterizedTest
  @CsvSource({"ad_stats_daily, ad_account_id", "ads, ad_account_id", "ad_accounts, id"})
  void noConditionReachesPastTheAccountsOfTheConnection(String table, String column)
      throws SQLException {
    List<Object> ids = sql.column("SELECT id FROM ad_accounts");
    String query =
        "SELECT DISTINCT %s FROM %s WHERE %s IN ('%s', '%s')"
            .formatted(column, table, column, ids.get(0), ids.get(1));
    try (Sql one = new Sql(snap.world(), SETTINGS + ";AccountId=" + ids.get(0));
        Statement statement = one.connection().createStatement()) {
      assertThat(Sql.rows(statement.executeQuery(query))).containsExactly(List.of(ids.get(0)));
      assertThat(statement.getWarnings().getMessage()).contains(ids.get(1).toString());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          TRUE | 2026-05-01 | 2026-06-10
          start_time >= '2026-05-04 00:00:00-07:00' AND end_time <= '2026-05-11 00:00:00-07:00' | 2026-05-04 | 2026-05-10
          start_time = '2026-05-04 07:00:00Z' AND end_time = '2026-05-11 07:00:00Z' | 2026-05-04 | 2026-05-10
          start_time >= '2026-05-04' AND start_time < '2026-05-11' | 2026-05-04 | 2026-05-10
          start_time >= '2026-06-01' | 2026-06-01 | 2026-06-10
          end_time < '2026-05-11' | 2026-05-01 | 2026-05-09
          start_time >= '2026-01-01' AND end_time <= '2026-12-01' | 2026-05-01 | 2026-06-10
          """)
  void boundsChooseTheRangeOfTotals(String bounds, String first, String last) throws SQLException {
    assertThat(sql.number("SELECT SUM(spend) FROM totals WHERE " + bounds))
        .isEqualTo(ads(first, last).sum("spend"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "start_time = '2026-05-04' AND end_time = '2026-05-11'",
        "start_time BETWEEN '2026-05-01' AND '2026-05-04' OR start_time >= '2026-06-01'",
        "start_time >= '2026-05-04' OR spend > 0",
        "MONTH(end_time) = 5"
      })
  void totalsRefuseBoundsThatAreNoRangeOfDays(String bounds) {
    assertThatThrownBy(() -> sql.rows("SELECT spend FROM totals WHERE " + bounds))
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("22023"))
        .hasMessageContaining("totals");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT SUM($n) FROM $t WHERE $w = '1_DAY'",
        "SELECT SUM($n) FROM (SELECT * FROM $t) WHERE $w = '1_DAY' AND $w IS NOT NULL",
        "SELECT SUM(n) FROM (SELECT $w, id, SUM($n) n FROM $t GROUP BY 1, 2) WHERE $w IN ('1_DAY')",
        "SELECT SUM($n) FROM $t WHERE $w IN ('1_DAY', '7_DAY') GROUP BY $w ORDER BY $w",
        "SELECT SUM(CASE $w WHEN '1_DAY' THEN $n END) FROM $t WHERE $w = '1_DAY' OR $w = '7_DAY'",
        "SELECT SUM(b.$n) FROM $t a JOIN $t b USING (id, date, $w) WHERE a.$w = '1_DAY'"
      })
  void anAttributionThatIsGivenIsRead(String query) throws SQLException {
    long narrow =
        ads("2026-05-01", "2026-06-10")
            .attribution("1_DAY", "1_DAY", "conversion")
            .sum("conversion_purchases");

    assertThat(sql.number(spelled(query)))
        .isEqualTo(narrow)
        .isLessThan(ads("2026-05-01", "2026-06-10").sum("conversion_purchases"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT id FROM $t WHERE $w LIKE '1%' | no filter
          SELECT id FROM $t WHERE $w <> '28_DAY' | no filter
          SELECT id FROM $t WHERE $w = '1_DAY' OR spend < 0 | no filter
          SELECT id FROM $t JOIN (VALUES '1_DAY', '7_DAY') v(w) ON $w = v.w | no filter
          SELECT id FROM $t JOIN (VALUES '1_DAY', '7_DAY') v($w) USING ($w) | no filter
          SELECT $w FROM $t GROUP BY $w HAVING $w = '1_DAY' | no filter
          SELECT SUM($n) FILTER (WHERE $w = '1_DAY') FROM $t | no filter
          SELECT * FROM (SELECT $w w, RANK() OVER (ORDER BY $n) FROM $t) WHERE w = '1_DAY' | no filter
          SELECT SUM(spend) FROM $t WHERE $w IN ('1_DAY', '7_DAY') | would mix
          SELECT SUM(spend) FROM (SELECT * FROM $t WHERE $w IN ('1_DAY', '7_DAY')) | would mix
          SELECT id FROM $t WHERE $w = '2_DAY' | 2_DAY
          """)
  void anAttributionThatIsTestedOrMixedIsRefused(String query, String reason) {
    assertThatThrownBy(() -> sql.rows(spelled(query))).hasMessageContaining(reason);
  }

  @Test
  void weeksStartOnMonday() throws SQLException {
    assertThat(sql.rows("SELECT DATE_TRUNC('week', DATE '2026-12-27'), WEEK(DATE '2027-01-03')"))
        .hasToString("[[2026-12-21, 53]]");
  }

  private static String spelled(String query) {
    return query
        .replace("$w", "swipe_up_attribution_window")
        .replace("$n", "conversion_purchases")
        .replace("$t", "ad_stats_daily");
  }
}
