package snapchatads.driver;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Settings;
import snapchatads.driver.h2.H2Session;
import snapchatads.driver.scan.ScanResources;

/** H2's connection, with our statements, our name and the client's lifetime around it. */
final class ConnectionHandler implements JdbcProxy {
  private final SharedClient client;
  private final H2Session h2;
  private final ScanResources resources;
  private final Set<StatementHandler> open = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();

  ConnectionHandler(SharedClient client, H2Session h2, ScanResources resources) {
    this.client = client;
    this.h2 = h2;
    this.resources = resources;
  }

  @Override
  public @Nullable Object handle(Object proxy, Method method, Object[] arguments) throws Throwable {
    Connection connection = (Connection) proxy;
    return switch (method.getName()) {
      case "createStatement", "prepareStatement", "prepareCall" ->
          statement(connection, method, arguments);
      case "getMetaData" ->
          JdbcProxy.proxy(
              DatabaseMetaData.class, new MetadataHandler(connection, h2.getMetaData()));
      case "isReadOnly" -> true;
      case "isValid" -> isValid((Integer) arguments[0]);
      case "close", "abort" -> {
        close();
        yield null;
      }
      default -> JdbcProxy.forward(h2, method, arguments);
    };
  }

  private Object statement(Connection connection, Method method, Object[] arguments)
      throws Throwable {
    if (arguments.length > 0 && arguments[0] instanceof String sql) {
      arguments[0] = CatalogCommands.translate(sql, h2);
    }
    Statement statement = (Statement) JdbcProxy.forward(h2, method, arguments);
    if (statement instanceof PreparedStatement prepared) {
      H2Session.requireQuery(prepared);
    }
    StatementHandler handler =
        new StatementHandler(connection, h2, statement, resources, open::remove);
    open.add(handler);
    return JdbcProxy.proxy(method.getReturnType(), handler);
  }

  /** Asks Snap, since H2 is in this process and says nothing of the way there. */
  private boolean isValid(int seconds) throws SQLException {
    if (seconds < 0) {
      throw new SQLException("The timeout of isValid cannot be negative.", "22023");
    }
    Duration wait =
        seconds > 0
            ? Duration.ofSeconds(seconds)
            : resources.config().get(Settings.REQUEST_TIMEOUT);
    try {
      return !h2.isClosed() && resources.api().answersWithin(wait);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void close() throws SQLException {
    if (!closed.getAndSet(true)) {
      open.forEach(StatementHandler::stopRequests);
      try {
        h2.close();
      } finally {
        client.leave();
      }
    }
  }
}
