package snapchatads.driver.h2;

import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.jspecify.annotations.Nullable;
import snapchatads.api.SnapApi;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.demo.Simulator;
import snapchatads.support.DaemonThreads;
import snapchatads.tables.Table;
import snapchatads.tables.cache.ReadCache;

/** What all open connections with equal settings share: one token, one rate limit, the tables. */
public final class SharedClient {
  private static final Map<Config, SharedClient> OPEN = new HashMap<>();

  private final Config key;
  private final Config config;
  private final @Nullable Simulator demo;
  private final SnapApi api;
  private final @Nullable ReadCache shared;
  private final H2Database database;
  private final Map<SessionLocal, StatementRun> executions = new ConcurrentHashMap<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(DaemonThreads.named("snapchatads-scan"));
  private int connections;

  private SharedClient(Config given) throws SQLException {
    key = given;
    List<Table> tables = TableRegistry.all(given);
    database = new H2Database(tables, session -> Objects.requireNonNull(executions.get(session)));
    demo = given.get(Settings.DEMO) ? Simulator.demo() : null;
    config = demo == null ? given : given.overriddenBy(Config.of(demo.settings()));
    api = new SnapApi(config);
    Instant instant = config.find(Settings.SNAPSHOT).orElse(null);
    shared = instant == null ? null : new ReadCache(api, config, instant);
  }

  /** Each call needs one of {@link #leave}. */
  public static SharedClient join(Config config) throws SQLException {
    synchronized (OPEN) {
      SharedClient engine = OPEN.get(config);
      if (engine == null) {
        engine = new SharedClient(config);
        OPEN.put(config, engine);
      }
      engine.connections++;
      return engine;
    }
  }

  public void leave(SessionLocal session) throws SQLException {
    executions.remove(session);
    synchronized (OPEN) {
      if (--connections > 0) {
        return;
      }
      OPEN.remove(key);
    }
    threads.shutdownNow();
    api.close();
    if (shared != null) {
      shared.close();
    }
    if (demo != null) {
      demo.close();
    }
    database.close();
  }

  public JdbcConnection connect() throws SQLException {
    return database.connect();
  }

  public Config config() {
    return config;
  }

  ExecutorService threads() {
    return threads;
  }

  /** Says which statement the session's next plans belong to. */
  public void attach(SessionLocal session, StatementRun execution) {
    executions.put(session, execution);
  }

  /** A new look at Snap, unless the settings make all statements share one. */
  ReadCache takeSnapshot() {
    if (shared != null) {
      return shared;
    }
    api.resume();
    return new ReadCache(api, config, Instant.now());
  }

  void release(ReadCache snapshot) {
    if (shared == null) {
      snapshot.close();
    }
  }
}
