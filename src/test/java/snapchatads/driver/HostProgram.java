package snapchatads.driver;

import com.fasterxml.jackson.core.JsonFactory;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.slf4j.LoggerFactory;

/** Somebody's program, with H2, Jackson and SLF4J of its own, that also uses the driver. */
final class HostProgram {
  private HostProgram() {}

  public static void main(String[] arguments) throws SQLException {
    String snap = "jdbc:snapchatads:Demo=true;Unheard=of";
    print(
        snap,
        "SELECT COUNT(*) > 0 FROM ad_stats_daily s JOIN ads a ON a.id = s.id WHERE date > CURRENT_DATE - 9"
            + " AND EXISTS (SELECT 1 FROM leads)");
    print(snap, "SELECT nothing FROM ads");
    print("jdbc:h2:mem:", "SELECT H2VERSION()");
    System.out.println(new JsonFactory().version());
    LoggerFactory.getLogger("host").info("own line");
    DriverManager.drivers()
        .map(driver -> driver.getClass().getName())
        .sorted()
        .forEach(System.out::println);
  }

  private static void print(String url, String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      try (ResultSet rows = statement.executeQuery(query)) {
        System.out.println(rows.next() ? rows.getString(1) : "no row");
      } catch (SQLException e) {
        System.out.println(e.getMessage().split(";", -1)[0]);
      }
    }
  }
}
