package snapchatads.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Sql;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** What a query names decides the requests. */
final class PushdownTest {
  private static final String SIXTY_DAYS = "StartDate=2026-05-01;EndDate=2026-06-29";

  private final TestSnap snap =
      TestSnap.start(new WorldPlan().now("2026-06-30T18:00:00Z").accounts(3).ageDays(90));
  private final Entity ad = snap.oracle().stats(EntityKind.AD).rows().get(0).entity();
  private Sql sql;

  @BeforeEach
  void connect() throws SQLException {
    sql = new Sql(snap, SIXTY_DAYS);
  }

  @AfterEach
  void close() throws SQLException {
    sql.close();
  }

  /** The conditions and counts of the page's table. */
  static Stream<Arguments> countsOfTheSqlPage() throws IOException {
    return Pattern.compile("(?m)^\\| `(.*)` \\| (\\d+) \\|")
        .matcher(Files.readString(Path.of("docs", "sql.md")))
        .results()
        .map(row -> Arguments.of(row.group(1), Integer.parseInt(row.group(2))));
  }

  @ParameterizedTest
  @MethodSource("countsOfTheSqlPage")
  void conditionsNarrowTheStatsRequests(String condition, int requests) throws SQLException {
    String where =
        condition
            .replace("ACCOUNT", ad.above(EntityKind.AD_ACCOUNT).orElseThrow().id())
            .replace("CAMPAIGN", ad.above(EntityKind.CAMPAIGN).orElseThrow().id());

    assertThat(sql.number("SELECT SUM(spend) FROM ad_stats_daily WHERE " + where)).isPositive();
    assertThat(snap.requests(Calls.stats())).hasSize(requests);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ad_stats_daily WHERE date IN ($days) OR date = DATE '2026-06-03' + 1",
        "ad_stats_daily WHERE NOT (date < '2026-06-02' OR date > '2026-06-04')",
        "ad_stats_daily WHERE MONTH(date) = 6 AND DAY(date) BETWEEN 2 AND 4",
        "ad_stats_daily WHERE start_time >= '2026-06-02 12:00:00' AND (start_time < '2026-06-04 12:00:00' OR start_time IS NULL)",
        "ad_stats_daily WHERE date IN (SELECT x FROM (VALUES DATE '2026-06-03') v(x))",
        "ad_stats_daily a LEFT JOIN campaign_stats_daily b ON b.date = a.date WHERE a.date IN ($days)",
        "(SELECT date, RANK() OVER (PARTITION BY date ORDER BY spend) FROM ad_stats_daily) WHERE date IN ($days)",
        "(SELECT date FROM ad_stats_daily UNION SELECT date FROM campaign_stats_daily) WHERE date IN ($days)",
        "(SELECT date, SUM(spend) FROM ad_stats_daily GROUP BY 1) WHERE date IN ($days)"
      })
  void aBoundedQueryReadsOnlyItsDays(String from) throws SQLException {
    String query = "SELECT COUNT(*) FROM " + from.replace("$days", "'2026-06-02', '2026-06-03'");

    assertThat(sql.number(query)).isPositive();
    assertThat(snap.requests(Calls.stats()))
        .isNotEmpty()
        .allSatisfy(
            request -> {
              assertThat(request.parameter("start_time")).isGreaterThan("2026-06-02");
              assertThat(request.parameter("end_time")).isLessThan("2026-06-06");
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT SUM(s.spend) FROM ads a JOIN ad_stats_daily s ON s.id = a.id",
        "SELECT SUM(s.spend) FROM ads a LEFT JOIN ad_stats_daily s ON s.id = a.id",
        "SELECT SUM((SELECT SUM(spend) FROM ad_stats_daily s WHERE s.id = a.id)) FROM ads a",
        "SELECT SUM(spend) FROM ad_stats_daily WHERE id IN (SELECT id FROM ads WHERE CURRENT_DATE > DATE '2020-01-01' OR id > '')",
        "SELECT SUM(t.spend) FROM ads a LEFT JOIN (SELECT id, SUM(spend) spend, RANK() OVER (ORDER BY id) FROM ad_stats_daily GROUP BY id) t ON t.id = a.id",
        "SELECT MAX((SELECT SUM(spend) FROM ad_stats_daily)) FROM ads"
      })
  void aJoinReadsEachTableOnce(String query) throws SQLException {
    assertThat(sql.number(query))
        .isEqualTo(
            snap.oracle().stats(EntityKind.AD).daily("2026-05-01", "2026-06-29").sum("spend"));
    assertThat(snap.requests(Calls.breakdown())).hasSize(6);
    assertThat(snap.requests(Calls.list("ads"))).hasSize(3);
  }

  @Test
  void aSubqueryThatNarrowsATableIsReadOnce() throws SQLException {
    sql.rows("SELECT name FROM campaigns WHERE id IN (SELECT campaign_id FROM ad_stats_daily)");

    assertThat(snap.requests(Calls.breakdown())).hasSize(6);
  }

  @Test
  void aJoinStreamsTheStatsAndLooksTheEntitiesUp() throws SQLException {
    String query = "EXPLAIN SELECT s.spend FROM ads a JOIN ad_stats_daily s ON s.id = a.id";

    assertThat(sql.column(query).get(0).toString())
        .containsSubsequence("ad_stats_daily scan", "ads scan");
  }

  @Test
  void parametersNarrowTheRequestsThoughAnotherConnectionOpensMeanwhile() throws SQLException {
    String query = "SELECT SUM(spend) FROM ad_stats_daily WHERE date = ?";
    try (PreparedStatement statement = sql.connection().prepareStatement(query);
        Sql other = new Sql(snap, SIXTY_DAYS)) {
      statement.setString(1, "2026-06-01");

      assertThat(Sql.rows(statement.executeQuery())).hasSize(other.rows("SELECT 1").size());
      assertThat(snap.requests(Calls.breakdown())).hasSize(3);
    }
  }

  @Test
  void aLimitStopsTheRequestsEarly() throws SQLException {
    TestSnap many = TestSnap.start(new WorldPlan().accounts(50));
    try (Sql onMany = new Sql(many, "")) {
      assertThat(onMany.rows("SELECT * FROM ads LIMIT 5")).hasSize(5);
      assertThat(many.requests()).hasSizeLessThanOrEqualTo(5);
    }
  }

  @Test
  void aForbiddenAccountIsAWarningUnlessTheQueryNamesIt() throws SQLException {
    String id = ad.above(EntityKind.AD_ACCOUNT).orElseThrow().id();
    snap.forbid(id);

    try (Statement statement = sql.connection().createStatement()) {
      assertThat(Sql.rows(statement.executeQuery("SELECT DISTINCT ad_account_id FROM ads")))
          .hasSize(2);
      assertThat(statement.getWarnings().getMessage()).contains(id, "403");
    }
    assertThatThrownBy(() -> sql.rows("SELECT id FROM ads WHERE ad_account_id = '" + id + "'"))
        .hasMessageContaining("403");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Timeout(60)
  void closingOrCancellingStopsTheRequests(boolean cancel) throws Exception {
    CountDownLatch retrying = new CountDownLatch(3);
    snap.onRequest(
        call -> {
          if (Calls.stats().test(call)) {
            retrying.countDown();
          }
        });
    snap.when(Calls.stats()).always(Fault.status(503));
    try (Sql slow = new Sql(snap, SIXTY_DAYS + ";RequestsPerSecond=50")) {
      Statement statement = slow.connection().createStatement();
      ResultSet rows = statement.executeQuery("SELECT id, spend FROM ad_stats_hourly");
      CompletableFuture<Throwable> reader =
          CompletableFuture.supplyAsync(() -> catchThrowable(() -> Sql.rows(rows)));
      retrying.await();
      if (cancel) {
        statement.cancel();
      } else {
        statement.close();
      }
      assertThat(reader.get()).hasMessageContaining("cancelled");

      // Requests pass the limiter in turn, so any that were still wanted would come before these.
      String count = "SELECT SUM(Requests) FROM sys_requests WHERE TableName = 'ad_stats_hourly'";
      slow.rows("SELECT id FROM campaigns");
      long before = slow.number(count);
      slow.rows("SELECT id FROM ads UNION ALL SELECT id FROM creatives");
      assertThat(slow.number(count)).isEqualTo(before);
    }
  }
}
