package snapchatads.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Sql;
import snapchatads.testkit.Tap;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.TestSnap;

/**
 * Seeded queries give the same rows as on plain H2 tables that hold the simulator's data. For a
 * longer run: {@code mvn test -Dtest=SameAnswersTest -Dqueries=10000 -Dseed=2}.
 */
final class SameAnswersTest {
  private static final int QUERIES = Integer.getInteger("queries", 250);
  private static final long SEED = Long.getLong("seed", 1);
  private static final LocalDate TODAY = LocalDate.parse("2026-01-15");
  private static final LocalDate LONG_AGO = TODAY.minusDays(45);

  private interface LiveAnswer {
    List<String> to(String query) throws SQLException;
  }

  @AutoClose
  private final TestSnap snap =
      TestSnap.start(
              new WorldPlan()
                  .now(TODAY + "T12:00:00Z")
                  .accounts(2)
                  .zones("America/Los_Angeles", "Asia/Dubai")
                  .perAccount(2, 2, 4)
                  .ageDays(40)
                  .eventful())
          .rememberReplies();

  private final List<Entity> ads = snap.oracle().entities(EntityKind.AD);

  @Test
  void aConnectionHoldsTheRowsBetweenItsDates() throws SQLException {
    LocalDate first = TODAY.minusDays(35);
    LocalDate last = TODAY.minusDays(3);
    try (Sql live = new Sql(snap, "StartDate=" + first + ";EndDate=" + last)) {
      compare(first, last, QUERIES, query -> lines(live.rows(query)));
    }
  }

  @Test
  void theQueryCommandSeesWhatIsOlderThanStartDate() throws SQLException {
    Tap tap =
        Tap.on(snap)
            .startDate(TODAY.minusDays(9).toString())
            .endDate(TODAY.minusDays(3).toString());

    compare(
        LONG_AGO,
        TODAY,
        QUERIES / 10,
        query -> tap.run("query", query).succeeded().stdout().lines().skip(1).sorted().toList());
  }

  private void compare(LocalDate first, LocalDate last, int count, LiveAnswer live)
      throws SQLException {
    var queries = new RandomQueries(SEED + count, ads, LONG_AGO.datesUntil(TODAY).toList());
    try (Connection plain = DriverManager.getConnection("jdbc:h2:mem:;TIME ZONE=UTC");
        Statement statement = plain.createStatement()) {
      fill(plain, first, last);
      int withRows = 0;
      for (int i = 0; i < count; i++) {
        String query = queries.next();
        List<String> found = live.to(query);
        assertThat(found).as(query).isEqualTo(lines(Sql.rows(statement.executeQuery(query))));
        withRows += found.isEmpty() ? 0 : 1;
        snap.clearRequests();
      }
      assertThat(withRows).isGreaterThan(count / 2);
    }
  }

  private static List<String> lines(List<List<Object>> rows) {
    return rows.stream()
        .map(
            row ->
                row.stream()
                    .map(cell -> Objects.toString(cell, ""))
                    .collect(Collectors.joining(",")))
        .sorted()
        .toList();
  }

  private void fill(Connection plain, LocalDate first, LocalDate last) throws SQLException {
    // A row exists where any of the table's metrics is not zero.
    List<String> metrics =
        Tap.on(snap)
            .run("query", "DESCRIBE ad_stats_daily")
            .stdout()
            .lines()
            .map(line -> line.split(",", -1)[0])
            .filter(snap.oracle()::isMetric)
            .toList();
    String ids = "id VARCHAR, campaign_id VARCHAR, ad_account_id VARCHAR";
    run(plain, "CREATE TABLE ads (" + ids + ")");
    for (Entity ad : ads) {
      run(
          plain,
          "INSERT INTO ads VALUES (?, ?, ?)",
          ad.id(),
          RandomQueries.above(ad, EntityKind.CAMPAIGN),
          RandomQueries.above(ad, EntityKind.AD_ACCOUNT));
    }
    for (EntityKind level : List.of(EntityKind.AD, EntityKind.CAMPAIGN)) {
      String table = level + "_stats_daily";
      run(
          plain,
          "CREATE TABLE %s (%s, date DATE, start_time TIMESTAMP WITH TIME ZONE, spend BIGINT, conversion_purchases BIGINT)"
              .formatted(table, ids));
      for (Oracle.OracleRow row :
          snap.oracle()
              .stats(level)
              .daily(first.toString(), last.toString())
              .metrics(metrics)
              .rows()) {
        run(
            plain,
            "INSERT INTO " + table + " VALUES (?, ?, ?, ?, ?, ?, ?)",
            row.id(),
            level == EntityKind.AD ? RandomQueries.above(row.entity(), EntityKind.CAMPAIGN) : null,
            RandomQueries.above(row.entity(), EntityKind.AD_ACCOUNT),
            row.date(),
            row.start(),
            row.count("spend"),
            row.count("conversion_purchases"));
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
}
