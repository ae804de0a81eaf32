package snapchatads.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.Properties;
import java.util.TimeZone;
import org.h2.jdbc.JdbcConnection;
import org.h2.util.DateTimeUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.world.World;
import snapchatads.testkit.Sql;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** What the Javadoc of {@code java.sql} promises, and SQL tools rely on. */
final class JdbcContractTest {
  private static final String SPEND = "SELECT SUM(spend) FROM ad_stats_daily WHERE ";

  private final World world = World.empty().setNow("2026-03-20T12:00:00Z");
  private final TestSnap snap = TestSnap.start(world);
  @AutoClose private final Sql sql = new Sql(snap, "StartDate=2026-03-01;EndDate=2026-03-20");
  private final Connection connection = sql.connection();

  JdbcContractTest() throws SQLException {
    var squad = world.account("a").inZone("America/Los_Angeles").campaign("c").adSquad("s");
    squad.ad("one").spends("2026-03-02", 1).spends("2026-03-03", 10);
    squad.ad("two").spends("2026-03-04", 100);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "date = {d '2026-03-03'}",
        "start_time = {ts '2026-03-03 08:00:00'}",
        "{fn DAYOFMONTH(date)} = 3 AND {fn UCASE(id)} LIKE 'O_E' {escape '!'}"
      })
  void escapesWorkInBothKindsOfStatement(String condition) throws SQLException {
    assertThat(sql.number(SPEND + condition)).isEqualTo(10);
    try (PreparedStatement statement = connection.prepareStatement(SPEND + condition)) {
      assertThat(Sql.rows(statement.executeQuery())).hasToString("[[10]]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"America/Los_Angeles", "Pacific/Auckland"})
  void oldDateClassesKeepTheirDayAndInstantInAnyZone(String zone) throws SQLException {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    DateTimeUtils.resetCalendar();
    String query = "SELECT date, start_time FROM ad_stats_daily WHERE date = ? AND start_time = ?";
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      Date day = Date.valueOf("2026-03-03");
      Timestamp start = Timestamp.from(Instant.parse("2026-03-03T08:00:00Z"));
      statement.setDate(1, day);
      statement.setTimestamp(2, start);
      ResultSet rows = statement.executeQuery();

      assertThat(rows.getMetaData().getColumnType(2)).isEqualTo(Types.TIMESTAMP);
      assertThat(rows.next()).isTrue();
      assertThat(List.of(rows.getDate(1), rows.getObject(1), rows.getTimestamp(2)))
          .containsExactly(day, day, start);
    } finally {
      TimeZone.setDefault(before);
      DateTimeUtils.resetCalendar();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ad_stats_daily", "AdStats", "adstats", "AD_STATS_DAILY"})
  void aTableHasItsKeysAndColumnsUnderEitherName(String table) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();

    assertThat(Sql.rows(metadata.getPrimaryKeys("snapchatads", "public", table)))
        .extracting(row -> row.subList(0, 5).toString())
        .containsExactly(
            "[snapchatads, public, " + table + ", id, 1]",
            "[snapchatads, public, " + table + ", start_time, 2]");
    assertThat(Sql.rows(metadata.getPrimaryKeys(null, null, table))).hasSize(2);
    assertThat(Sql.rows(metadata.getPrimaryKeys("other", null, table))).isEmpty();
    assertThat(Sql.rows(metadata.getColumns("snapchatads", "public", table, "spend%")))
        .extracting(row -> row.get(3))
        .containsExactly("spend", "spend_amount");
  }

  @Test
  void theCatalogKeepsItsName() throws SQLException {
    try (Sql other = new Sql(world, "")) {
      assertThat(other.connection().getCatalog()).isEqualTo(connection.getCatalog());
      assertThat(other.number("SELECT COUNT(*) FROM snapchatads.public.ads")).isEqualTo(2);
    }
  }

  @Test
  void propertiesComeFromTheSettingsAndShowNoSecret() throws SQLException {
    String url = "jdbc:snapchatads:OAuthClientSecret=hush;PageSize=70";
    DriverPropertyInfo[] all = DriverManager.getDriver(url).getPropertyInfo(url, new Properties());

    assertThat(all)
        .extracting(each -> each.name, each -> each.value, each -> each.required)
        .contains(
            tuple("OAuthClientSecret", null, true),
            tuple("PageSize", "70", false),
            tuple("ViewAttributionWindow", "1_DAY", false))
        .noneMatch(each -> each.toList().contains("LookbackDays"));
    assertThat(all)
        .filteredOn("name", "ActionReportTime")
        .singleElement()
        .satisfies(each -> assertThat(each.choices).contains("conversion", "impression"));
  }

  @Test
  void everyWayBackLeadsToOurObjects() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      assertThat(statement.execute("SELECT id FROM ads")).isTrue();
      ResultSet rows = statement.getResultSet();

      assertThat(rows.getStatement()).isSameAs(statement);
      assertThat(statement.getConnection()).isSameAs(connection);
      assertThat(connection.unwrap(Connection.class)).isSameAs(connection);
      assertThat(connection.isWrapperFor(JdbcConnection.class)).isFalse();
      assertThat(statement.getMoreResults()).isFalse();
      assertThat(statement.getUpdateCount()).isEqualTo(-1);
      assertThat(rows.isClosed()).isTrue();
    }
  }

  @Test
  void aStatementKeepsItsOptions() throws SQLException {
    Statement statement =
        connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
    statement.setMaxRows(2);
    statement.closeOnCompletion();
    ResultSet first = statement.executeQuery("SELECT 1");
    ResultSet rows = statement.executeQuery("SELECT spend FROM ad_stats_daily");

    assertThat(first.isClosed()).isTrue();
    assertThat(rows.last()).isTrue();
    assertThat(rows.getRow()).isEqualTo(statement.getMaxRows()).isEqualTo(2);
    rows.close();
    assertThat(statement.isClosed()).isTrue();
    assertThatThrownBy(statement::getWarnings).isInstanceOf(SQLException.class);
  }

  @Test
  @Timeout(60)
  void aTimeoutEndsItsOwnStatementOnly() throws SQLException {
    snap.when(Calls.stats()).always(Fault.stall());
    try (Statement statement = connection.createStatement();
        Statement other = connection.createStatement()) {
      statement.setQueryTimeout(1);

      assertThatThrownBy(() -> statement.executeQuery(SPEND + "TRUE"))
          .isInstanceOf(SQLTimeoutException.class);
      assertThat(other.getQueryTimeout()).isZero();
      assertThat(Sql.rows(other.executeQuery("SELECT id FROM ads"))).hasSize(2);
    }
  }

  @Test
  void aConnectionOutlivesAnOutageAndSaysSoMeanwhile() throws SQLException {
    assertThat(connection.isValid(0)).isTrue();

    snap.when(Calls.any()).always(Fault.status(503));
    assertThat(connection.isValid(0)).isFalse();
    assertThatThrownBy(() -> sql.rows("SELECT id FROM ads"))
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).startsWith("08"));

    snap.heal();
    assertThat(sql.rows("SELECT id FROM ads")).hasSize(2);
    assertThat(connection.isValid(0)).isTrue();
    connection.close();
    assertThat(connection.isValid(0)).isFalse();
    assertThatThrownBy(() -> connection.isValid(-1)).isInstanceOf(SQLException.class);
  }
}
