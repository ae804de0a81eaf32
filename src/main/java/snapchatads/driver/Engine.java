package snapchatads.driver;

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
import snapchatads.tables.Snapshot;
import snapchatads.tables.Table;

/** What all open connections with equal settings share: one token, one rate limit, the tables. */
final class Engine {
  private static final Map<Config, Engine> OPEN = new HashMap<>();

  private final Config key;
  private final Config config;
  private final @Nullable Simulator demo;
  private final SnapApi api;
  private final @Nullable Snapshot shared;
  private final SqlDatabase database;
  private final Map<SessionLocal, Execution> executions = new ConcurrentHashMap<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "snapchatads-scan");
            thread.setDaemon(true);
            return thread;
          });
  private int connections;

  private Engine(Config given) throws SQLException {
    key = given;
    List<Table> tables = Tables.all(given);
    database = new SqlDatabase(tables, session -> Objects.requireNonNull(executions.get(session)));
    demo = given.get(Settings.DEMO) ? Simulator.demo() : null;
    config = demo == null ? given : given.overriddenBy(Config.of(demo.settings()));
    api = new SnapApi(config);
    Instant instant = config.find(Settings.SNAPSHOT).orElse(null);
    shared = instant == null ? null : new Snapshot(api, config, instant);
  }

  /** Each call needs one of {@link #leave}. */
  static Engine join(Config config) throws SQLException {
    synchronized (OPEN) {
      Engine engine = OPEN.get(config);
      if (engine == null) {
        engine = new Engine(config);
        OPEN.put(config, engine);
      }
      engine.connections++;
      return engine;
    }
  }

  void leave(SessionLocal session) throws SQLException {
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

  JdbcConnection connect() throws SQLException {
    return database.connect();
  }

  Config config() {
    return config;
  }

  ExecutorService threads() {
    return threads;
  }

  /** Says which statement the session's next plans belong to. */
  void attach(SessionLocal session, Execution execution) {
    executions.put(session, execution);
  }

  /** A new look at Snap, unless the settings make all statements share one. */
  Snapshot takeSnapshot() {
    return shared == null ? new Snapshot(api, config, Instant.now()) : shared;
  }

  void release(Snapshot snapshot) {
    if (shared == null) {
      snapshot.close();
    }
  }
}
