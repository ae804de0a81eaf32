package snapchatads.driver;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.driver.h2.SharedClient;
import snapchatads.driver.h2.StatementRun;
import snapchatads.support.Product;

/** H2's connection, with our statements, our name and the engine's lifetime around it. */
final class ConnectionHandler implements JdbcProxy {
  private final SharedClient engine;
  private final JdbcConnection h2;
  private final SessionLocal session;
  private final Set<StatementRun> open = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();

  private ConnectionHandler(SharedClient engine) throws SQLException {
    this.engine = engine;
    this.h2 = engine.connect();
    this.session = (SessionLocal) h2.getSession();
    // Metadata calls plan queries too.
    engine.attach(session, new StatementRun(engine, session));
  }

  static Connection open(Config config) throws SQLException {
    return JdbcProxy.proxy(Connection.class, new ConnectionHandler(SharedClient.join(config)));
  }

  @Override
  public @Nullable Object handle(Object proxy, Method method, Object[] arguments) throws Throwable {
    Connection connection = (Connection) proxy;
    return switch (method.getName()) {
      case "createStatement", "prepareStatement", "prepareCall" ->
          statement(connection, method, arguments);
      case "getMetaData" -> metadata(connection, h2.getMetaData());
      case "isReadOnly" -> true;
      case "close", "abort" -> {
        close();
        yield null;
      }
      default -> JdbcProxy.forward(h2, method, arguments);
    };
  }

  private Object statement(Connection connection, Method method, Object[] arguments)
      throws Throwable {
    StatementRun execution = new StatementRun(engine, session);
    if (arguments.length > 0 && arguments[0] instanceof String sql) {
      execution.requireQuery(sql);
    }
    Statement statement = (Statement) JdbcProxy.forward(h2, method, arguments);
    open.add(execution);
    long maxRows = engine.config().get(Settings.MAX_ROWS);
    return JdbcProxy.proxy(
        method.getReturnType(),
        new StatementHandler(
            connection, statement, execution, maxRows, () -> open.remove(execution)));
  }

  private void close() throws SQLException {
    if (!closed.getAndSet(true)) {
      open.forEach(StatementRun::stop);
      try {
        h2.close();
      } finally {
        engine.leave(session);
      }
    }
  }

  private static DatabaseMetaData metadata(Connection connection, DatabaseMetaData h2) {
    return JdbcProxy.proxy(
        DatabaseMetaData.class,
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "getConnection" -> connection;
              // The URL as it was given may hold secrets.
              case "getURL" -> "jdbc:snapchatads:";
              case "getDatabaseProductName" -> "Snapchat Ads";
              case "getDriverName" -> Product.NAME;
              case "getDriverVersion" -> Product.version();
              case "isReadOnly" -> true;
              default -> JdbcProxy.forward(h2, method, arguments);
            });
  }
}
