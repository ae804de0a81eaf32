package snapchatads.acceptance.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Sql;
import snapchatads.testkit.Tap;
import snapchatads.testkit.snap.Calls;

/** The views in the driver, and what they ask Snap for. */
final class LiveViewsTest extends ViewChecks {
  private Sql sql;

  @BeforeAll
  void connect() throws SQLException {
    sql = new Sql(snap, "");
  }

  @AfterAll
  void disconnect() throws SQLException {
    sql.connection().close();
  }

  @Override
  List<Map<String, Object>> query(String select) throws SQLException {
    return sql.records(select);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"account", "campaign", "ad_squad", "ad", "creative", "url", "country", "region"})
  void onlyTheAccountDaysAndMetricsOfTheQueryAreAskedFor(String view) throws SQLException {
    snap.clearRequests();

    assertThat(
            sql.records(
                "SELECT * FROM %s_report WHERE ad_account_id = 'shop' AND date BETWEEN ? AND ?"
                    .formatted(view),
                day(shop, -8),
                day(shop, -6)))
        .isNotEmpty();

    assertThat(snap.requests(snap.underAccount("bank"))).isEmpty();
    assertThat(snap.requests(Calls.covering(day(shop, -10)).or(Calls.covering(day(shop, -4)))))
        .isEmpty();
    assertThat(snap.requests(Calls.asking("video_views"))).isEmpty();
  }

  @Test
  void pacingReadsOneAccountsLastDays() throws SQLException {
    snap.clearRequests();

    assertThat(query("SELECT * FROM budget_pacing WHERE ad_account_id = 'shop'")).hasSize(2);

    assertThat(snap.requests(snap.underAccount("bank"))).isEmpty();
    assertThat(snap.requests(Calls.with("granularity", "DAY").and(Calls.covering(day(shop, -12)))))
        .isEmpty();
  }

  @Test
  void toolsSeeViewsWithDescriptionsAndDiscoveryNone() throws SQLException {
    var views =
        sql.connection().getMetaData().getTables(null, "public", "%", new String[] {"VIEW"});

    assertThat(Sql.rows(views)).hasSize(9).allMatch(view -> view.get(4) != null);
    assertThat(query("DESCRIBE url_report"))
        .hasSize(27)
        .allMatch(row -> row.containsKey("description"));
    assertThat(Tap.on(snap).discover().toString()).doesNotContain("_report\"", "budget_pacing");
  }

  @Test
  void aReportOfTheUsersKeepsItsName() {
    Map<String, String> own = Map.of("name", "ad_report", "level", "ad", "granularity", "DAY");

    assertThat(
            Tap.on(snap).set("reports", List.of(own)).run("query", "DESCRIBE ad_report").stdout())
        .contains("uniques");
  }
}
