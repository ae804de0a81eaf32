package snapchatads.acceptance.foreign.standin;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Two organizations, three accounts, and stats that follow from a formula. */
public final class StandInData {
  public static final String TOKEN = "stand-in-refresh-token";
  public static final Instant NOW = Instant.parse("2026-03-20T12:30:00Z");
  public static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 1);
  public static final LocalDate FIRST_HOURLY_DAY = LocalDate.of(2026, 3, 1);
  public static final Map<String, String> ZONES =
      Map.of("a1", "America/Los_Angeles", "a2", "Europe/Oslo", "a3", "Asia/Kolkata");

  // Owner and Granularity are for filters only: no metadata shows them.
  private static final String ENTITIES =
      """
      CREATE TABLE Organizations (Id VARCHAR PRIMARY KEY, Name VARCHAR);
      INSERT INTO Organizations VALUES ('o1', 'First'), ('o2', 'Second');
      CREATE TABLE Accounts (Id VARCHAR PRIMARY KEY, Name VARCHAR, OrganizationId VARCHAR,
        Currency VARCHAR, TimeZone VARCHAR, Test BIT, CreatedAt DATETIME);
      INSERT INTO Accounts VALUES
        ('a1', 'Shoes', 'o1', 'USD', 'America/Los_Angeles', 0, '2026-01-01 12:00:00'),
        ('a2', 'Skis', 'o1', 'NOK', 'Europe/Oslo', 0, '2026-01-01 12:00:00'),
        ('a3', 'Tea', 'o2', 'INR', 'Asia/Kolkata', 1, '2026-01-01 12:00:00');
      CREATE TABLE Members (Id VARCHAR PRIMARY KEY, OrganizationId VARCHAR);
      INSERT INTO Members VALUES ('m1', 'o1'), ('m2', 'o2');
      CREATE TABLE GeolocationCountries (Code VARCHAR, Name VARCHAR);
      INSERT INTO GeolocationCountries VALUES ('no', 'Norway'), ('in', 'India');
      CREATE TABLE Campaigns (Id VARCHAR PRIMARY KEY, AccountId VARCHAR, UpdatedAt DATETIME,
        Owner VARCHAR INVISIBLE);
      CREATE TABLE AdSquads (Id VARCHAR PRIMARY KEY, CampaignId VARCHAR, Owner VARCHAR INVISIBLE);
      CREATE TABLE Ads (Id VARCHAR PRIMARY KEY, AccountId VARCHAR, AdSquadId VARCHAR,
        Owner VARCHAR INVISIBLE);
      CREATE TABLE Invoices (Id VARCHAR, AccountId VARCHAR, Amount DECIMAL(20, 2),
        Owner VARCHAR INVISIBLE, PRIMARY KEY (Id, AccountId));
      INSERT INTO Campaigns (Id, AccountId, UpdatedAt, Owner)
        SELECT CONCAT(Id, '-c', X), Id, DATEADD(DAY, X, CreatedAt), Id
        FROM Accounts, (VALUES 1, 2) T(X);
      INSERT INTO AdSquads (Id, CampaignId, Owner) SELECT CONCAT(Id, '-s'), Id, Owner FROM Campaigns;
      INSERT INTO Ads (Id, AccountId, AdSquadId, Owner)
        SELECT CONCAT(Id, '-ad'), Owner, Id, Owner FROM AdSquads;
      INSERT INTO Invoices (Id, AccountId, Amount, Owner)
        SELECT '1', Id, 90071992547409.93, Id FROM Accounts;
      """;

  private static final String STATS =
      """
      CREATE TABLE %s (%s VARCHAR, FinalizedDataEndTime DATETIME DEFAULT '2026-03-18 00:00:00',
        IntervalStartTime DATETIME, Spend BIGINT, Granularity VARCHAR INVISIBLE,
        Owner VARCHAR INVISIBLE)
      """;

  // In reverse order, with flags as words and CData's names for types.
  private static final String SYSTEM_TABLES =
      """
      CREATE TABLE sys_tablecolumns AS SELECT TABLE_NAME TableName, COLUMN_NAME ColumnName,
        CASE DATA_TYPE WHEN 'TIMESTAMP' THEN 'datetime' WHEN 'BOOLEAN' THEN 'BIT'
          WHEN 'CHARACTER VARYING' THEN 'varchar' ELSE DATA_TYPE END DataTypeName,
        ORDINAL_POSITION Ordinal, CASE IS_NULLABLE WHEN 'NO' THEN 'True' ELSE 'False' END IsKey
        FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = 'PUBLIC' AND IS_VISIBLE = 1
        ORDER BY TABLE_NAME, ORDINAL_POSITION DESC;
      CREATE TABLE sys_tables AS SELECT DISTINCT TableName, 'VIEW' TableType FROM sys_tablecolumns
      """;

  private StandInData() {}

  public static long spend(String id, Instant start) {
    return 1L + Math.floorMod(id.hashCode() * 31L + start.getEpochSecond() / 900, 1_000_000);
  }

  /** Each day since {@link #FIRST_DAY}, in the account's zone. */
  public static List<Instant> days(String account) {
    ZoneId zone = ZoneId.of(ZONES.get(account));
    return FIRST_DAY
        .datesUntil(LocalDate.ofInstant(NOW, zone).plusDays(1))
        .map(day -> day.atStartOfDay(zone).toInstant())
        .toList();
  }

  private static List<Instant> hours() {
    List<Instant> hours = new ArrayList<>();
    for (long second = FIRST_HOURLY_DAY.toEpochDay() * 86_400;
        second < NOW.getEpochSecond();
        second += 3600) {
      hours.add(Instant.ofEpochSecond(second));
    }
    return hours;
  }

  static void fill(Connection h2, String alteration) throws SQLException {
    try (Statement statement = h2.createStatement()) {
      statement.execute(ENTITIES);
      statement.execute(STATS.formatted("AccountStats", "AccountId"));
      statement.execute(STATS.formatted("CampaignStats", "CampaignId"));
      for (String account : ZONES.keySet()) {
        insert(h2, "Account", account, "DAY", days(account));
        insert(h2, "Account", account, "HOUR", hours());
        insert(h2, "Campaign", account + "-c1", "DAY", days(account));
        insert(h2, "Campaign", account + "-c2", "DAY", days(account));
      }
      statement.execute(alteration);
      statement.execute(SYSTEM_TABLES);
    }
  }

  private static void insert(
      Connection h2, String level, String id, String granularity, List<Instant> starts)
      throws SQLException {
    String sql =
        "INSERT INTO %sStats (%sId, IntervalStartTime, Spend, Granularity, Owner) VALUES (?, ?, ?,"
            + " ?, ?)";
    try (PreparedStatement insert = h2.prepareStatement(sql.formatted(level, level))) {
      for (Instant start : starts) {
        insert.setString(1, id);
        insert.setObject(2, start);
        insert.setLong(3, spend(id, start));
        insert.setString(4, granularity);
        insert.setString(5, id.substring(0, 2));
        insert.execute();
      }
    }
  }
}
