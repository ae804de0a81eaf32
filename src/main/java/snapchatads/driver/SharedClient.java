package snapchatads.driver;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.driver.h2.H2Database;
import snapchatads.driver.scan.RowRule;
import snapchatads.driver.scan.ScanResources;
import snapchatads.driver.schema.TableRegistry;
import snapchatads.tables.Table;

/** Opens connections that share one token and one rate limit. It ends when the last one closes. */
public final class SharedClient {
  private static final Map<Config, SharedClient> BY_SETTINGS = new HashMap<>();

  private final H2Database database;
  private final @Nullable DemoServer demo;
  private final ScanResources resources;
  private int connections;

  /** With {@code now} it serves one command, all of whose statements share one look at Snap. */
  public SharedClient(Config config, @Nullable Instant now, RowRule rowRule) throws SQLException {
    List<Table> tables = TableRegistry.all(config);
    // A sync reads no view, and would only wait for H2 to parse them.
    database =
        new H2Database(
            tables, rowRule == RowRule.ALL_METRICS ? TableRegistry.viewsOver(tables) : List.of());
    demo = config.get(Settings.DEMO) ? DemoServer.start(config) : null;
    resources = ScanResources.of(demo == null ? config : demo.config(), now, rowRule);
  }

  /** Joins the open connections that have equal settings. Each statement sees Snap anew. */
  static Connection connect(Config config) throws SQLException {
    synchronized (BY_SETTINGS) {
      SharedClient client = BY_SETTINGS.get(config);
      if (client == null) {
        client = new SharedClient(config, null, RowRule.ALL_METRICS);
        BY_SETTINGS.put(config, client);
      }
      return client.connect();
    }
  }

  /** Fetches the token while the caller still reads the tables' columns. */
  public void signInMeanwhile() {
    resources.threads().execute(resources.api()::signIn);
  }

  public Connection connect() throws SQLException {
    synchronized (BY_SETTINGS) {
      ConnectionHandler handler = new ConnectionHandler(this, database.connect(), resources);
      connections++;
      return JdbcProxy.proxy(Connection.class, handler);
    }
  }

  void leave() throws SQLException {
    synchronized (BY_SETTINGS) {
      if (--connections > 0) {
        return;
      }
      BY_SETTINGS.values().remove(this);
    }
    resources.close();
    if (demo != null) {
      demo.close();
    }
    database.close();
  }
}
