package snapchatads.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A plain JDBC client: it takes every cell of a query, and prints the sum of spend as CSV. */
public final class JdbcScan {
  private JdbcScan() {}

  public static void main(String[] urlAndQuery) throws SQLException {
    try (Connection connection = DriverManager.getConnection(urlAndQuery[0]);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(urlAndQuery[1])) {
      int width = rows.getMetaData().getColumnCount();
      long spend = 0;
      long cells = 0;
      while (rows.next()) {
        spend += rows.getLong("spend");
        for (int i = 1; i <= width; i++) {
          cells += rows.getObject(i) == null ? 0 : 1;
        }
      }
      System.out.println("spend,cells\n" + spend + "," + cells);
    }
  }
}
