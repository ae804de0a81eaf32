package snapchatads.driver;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.h2.jdbc.JdbcConnection;
import snapchatads.support.DaemonThreads;

/** Has another processor load H2, while a command reads its options and its config. */
public final class H2WarmUp {
  private static volatile CompletableFuture<Void> done = CompletableFuture.completedFuture(null);

  private H2WarmUp() {}

  public static void start() {
    done = CompletableFuture.runAsync(H2WarmUp::query, DaemonThreads.POOL);
  }

  /** Comes before any use of H2, whose classes can deadlock if two threads set them up. */
  public static void await() {
    done.join();
  }

  private static void query() {
    try (Connection h2 = new JdbcConnection("jdbc:h2:mem:", new Properties(), "", "", false);
        Statement statement = h2.createStatement()) {
      statement.execute("CREATE USER reader PASSWORD ''; GRANT SELECT ON SCHEMA public TO reader");
      statement.executeQuery("SELECT x FROM SYSTEM_RANGE(1, 2) WHERE x || '' = '1'").next();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
