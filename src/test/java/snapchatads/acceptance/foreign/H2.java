package snapchatads.acceptance.foreign;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

/** A database in memory for one test. Afterwards it restores the zone, which the tap sets. */
public final class H2 implements AfterEachCallback {
  private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
  private final TimeZone zone = TimeZone.getDefault();
  private Connection connection;

  /** Runs the SQL, and gives a tap that reads this database. */
  public Tap after(String sql) throws SQLException {
    if (connection == null) {
      connection = new org.h2.Driver().connect(url, new Properties());
    }
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
    return Tap.alone().set("jdbc_url", url);
  }

  public static JsonNode incremental(String stream, String key) {
    return TapRun.parse(
        """
        {"streams": [{"tap_stream_id": "%s", "replication_key": "%s"}]}\
        """
            .formatted(stream, key));
  }

  static List<Object> column(TapRun run, String stream, String column) {
    return run.records(stream).stream().map(record -> record.get(column)).toList();
  }

  @Override
  public void afterEach(ExtensionContext context) throws SQLException {
    TimeZone.setDefault(zone);
    if (connection != null) {
      connection.close();
    }
  }
}
