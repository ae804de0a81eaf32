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
import snapchatads.config.Settings;
import snapchatads.driver.h2.H2Database;
import snapchatads.driver.h2.StatementRun;
import snapchatads.driver.scan.ScanResources;
import snapchatads.support.Product;

/** H2's connection, with our statements, our name and the client's lifetime around it. */
final class ConnectionHandler implements JdbcProxy {
  private final SharedClient client;
  private final H2Database database;
  private final ScanResources resources;
  private final JdbcConnection h2;
  private final SessionLocal session;
  private final Set<StatementRun> open = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();

  ConnectionHandler(SharedClient client, H2Database database, ScanResources resources)
      throws SQLException {
    this.client = client;
    this.database = database;
    this.resources = resources;
    this.h2 = database.connect();
    this.session = (SessionLocal) h2.getSession();
    // Metadata calls plan queries too.
    database.attach(session, new StatementRun(database, resources, session));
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
    StatementRun execution = new StatementRun(database, resources, session);
    if (arguments.length > 0 && arguments[0] instanceof String sql) {
      execution.requireQuery(sql);
    }
    Statement statement = (Statement) JdbcProxy.forward(h2, method, arguments);
    open.add(execution);
    long maxRows = resources.config().get(Settings.MAX_ROWS);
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
        database.detach(session);
        client.leave();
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
