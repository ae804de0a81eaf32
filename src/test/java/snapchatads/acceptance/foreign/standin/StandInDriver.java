package snapchatads.acceptance.foreign.standin;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Has the habits that CData documents for its Snapchat Ads driver, as a layer over H2. Two
 * properties are its own: {@code Alter} is SQL to run on its data first, and {@code Deaf} makes it
 * ignore a stats window.
 */
public class StandInDriver implements Driver {
  public static final String BANNER = "Stand-in driver: trial edition";
  private static final Pattern PAIR = Pattern.compile("(\\w+)=(?:\"([^\"]*)\"|([^;]*))");
  private static final Pattern SELECT =
      Pattern.compile("(SELECT .* FROM \\[(\\w+)])(?: WHERE (.*?))?( ORDER BY .*)?");

  private boolean filled;

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith("jdbc:snapchatads:") || url.startsWith("jdbc:cdata:snapchatads:");
  }

  @Override
  public synchronized Connection connect(String url, Properties info) throws SQLException {
    System.out.println(BANNER);
    Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    info.forEach((name, value) -> settings.put(name.toString(), value.toString()));
    PAIR.matcher(url)
        .results()
        .forEach(pair -> settings.put(pair.group(1), pair.group(pair.group(2) == null ? 3 : 2)));
    String jar = StandInDriver.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    if (!Files.exists(Path.of(jar.replace(".jar", ".lic")))) {
      throw new SQLException("Could not find a valid license for " + url, "HY000");
    }
    if (!"REFRESH".equals(settings.get("InitiateOAuth"))
        || !StandInData.TOKEN.equals(settings.get("OAuthRefreshToken"))) {
      throw new SQLException("OAuth failed with " + settings, "HY000");
    }
    Connection h2 =
        new org.h2.Driver()
            .connect(
                "jdbc:h2:mem:standin;MODE=MSSQLServer;DATABASE_TO_UPPER=FALSE;TIME ZONE=UTC"
                    + ";DB_CLOSE_ON_EXIT=FALSE",
                new Properties());
    if (!filled) {
      StandInData.fill(h2, settings.getOrDefault("Alter", ""));
      filled = true;
    }
    return withHabits(h2, settings);
  }

  private static Connection withHabits(Connection h2, Map<String, String> settings) {
    return (Connection)
        Proxy.newProxyInstance(
            StandInDriver.class.getClassLoader(),
            new Class<?>[] {Connection.class},
            (proxy, method, args) -> {
              if (method.getName().equals("setAutoCommit")) {
                throw new SQLException("Transactions are not supported.");
              }
              if (method.getName().equals("prepareStatement")) {
                System.out.println("Stand-in runs: " + args[0]);
                args[0] = narrowed((String) args[0], settings);
              }
              try {
                Object result = method.invoke(h2, args);
                if (result instanceof Statement statement) {
                  statement.setMaxRows(Integer.parseInt(settings.getOrDefault("MaxRows", "0")));
                }
                return result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  /** Only {@code =} reaches the API. Any other condition trims what the defaults give. */
  private static String narrowed(String sql, Map<String, String> settings) throws SQLException {
    Matcher select = SELECT.matcher(sql);
    if (!select.matches() || sql.contains("\"") || sql.contains(" OR ")) {
      throw new SQLException("Malformed SQL Statement: " + sql);
    }
    String table = select.group(2);
    String where = select.group(3) == null ? "1 = 1" : select.group(3);
    List<String> defaults = new ArrayList<>();
    if (table.matches("Accounts|Members")) {
      if (!where.matches(".*\\[(Organization)?Id] = .*")) {
        defaults.add("OrganizationId = 'o1'");
      }
    } else if (!table.matches("Organizations|GeolocationCountries")
        && !where.matches(".*Id] = .*")) {
      defaults.add("Owner = '" + settings.getOrDefault("AccountId", "a1") + "'");
    }
    if (table.endsWith("Stats")) {
      boolean windowed = where.contains("[StartTime] = ") && where.contains("[EndTime] = ");
      boolean deaf = settings.containsKey("Deaf");
      where =
          where
              .replace("[StartTime] = ?", deaf ? "? <> ''" : "IntervalStartTime >= ?")
              .replace("[EndTime] = ?", deaf ? "? <> ''" : "IntervalStartTime < ?");
      if (!windowed || deaf) {
        defaults.add(
            "IntervalStartTime >= DATEADD(DAY, CASE Granularity WHEN 'HOUR' THEN -7 ELSE -31 END,"
                + (" CAST('" + StandInData.NOW + "' AS TIMESTAMP))"));
      }
    }
    defaults.add(where);
    String order = select.group(4) == null ? "" : select.group(4);
    return select.group(1) + " WHERE " + String.join(" AND ", defaults) + order;
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getGlobal();
  }
}
