package snapchatads.driver;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Settings;
import snapchatads.driver.h2.H2Session;
import snapchatads.driver.scan.ScanResources;
import snapchatads.driver.scan.SqlErrors;
import snapchatads.driver.scan.StatementRun;
import snapchatads.support.Progress;

/**
 * H2's statement, held to queries, whose closing or cancelling also ends its requests. A plain one
 * only keeps its options, and runs each query as a prepared one, whose plan can be bound first.
 */
final class StatementHandler implements JdbcProxy {
  private final Connection connection;
  private final H2Session session;
  private final Statement h2;
  private final ScanResources resources;
  private final Consumer<StatementHandler> onClose;
  private volatile StatementRun run;
  private volatile Statement running;
  private @Nullable ResultSet rows;
  private int timeoutSeconds;

  StatementHandler(
      Connection connection,
      H2Session session,
      Statement h2,
      ScanResources resources,
      Consumer<StatementHandler> onClose) {
    this.connection = connection;
    this.session = session;
    this.h2 = h2;
    this.resources = resources;
    this.onClose = onClose;
    this.run = new StatementRun(resources);
    this.running = h2;
  }

  @Override
  public @Nullable Object handle(Object proxy, Method method, Object[] arguments) throws Throwable {
    String name = method.getName();
    if (!name.equals("close") && !name.equals("isClosed") && h2.isClosed()) {
      throw new SQLException("The statement is closed.", "HY010");
    }
    switch (name) {
      case "executeUpdate", "executeLargeUpdate", "addBatch" -> throw SqlErrors.readOnly();
      case "execute", "executeQuery" -> execute((Statement) proxy, arguments);
      case "getMoreResults" -> endExecution();
      case "clearWarnings" -> run.clearWarnings();
      case "cancel" -> {
        stopRequests();
        running.cancel();
      }
      case "close" -> close();
      // H2 would set it for the whole connection.
      case "setQueryTimeout" -> {
        if ((Integer) arguments[0] >= 0) {
          timeoutSeconds = (Integer) arguments[0];
          return null;
        }
      }
      // H2 would read its clock time in the host's zone, and then take that for UTC.
      case "setTimestamp", "setObject" -> {
        if (arguments.length == 2
            && arguments[0] instanceof Integer place
            && arguments[1] instanceof Timestamp time) {
          ((PreparedStatement) h2).setObject(place, time.toInstant());
          return null;
        }
      }
      default -> {}
    }
    return switch (name) {
      case "close", "cancel" -> null;
      case "execute" -> true;
      case "executeQuery", "getResultSet" -> rows;
      case "getMoreResults" -> false;
      case "getUpdateCount" -> -1;
      case "getLargeUpdateCount" -> -1L;
      case "getConnection" -> connection;
      case "getWarnings" -> run.warnings();
      case "getQueryTimeout" -> timeoutSeconds;
      default -> JdbcProxy.forward(h2, method, arguments);
    };
  }

  @Override
  public @Nullable Object wrapped(Class<?> type) {
    return type == Progress.class ? run.progress() : null;
  }

  void stopRequests() {
    run.stop();
  }

  private void execute(Statement proxy, Object[] arguments) throws SQLException {
    if (h2 instanceof PreparedStatement && arguments.length > 0) {
      throw new SQLException("A prepared statement takes no further SQL.", "HY010");
    }
    endExecution();
    run = new StatementRun(resources);
    PreparedStatement query =
        h2 instanceof PreparedStatement own ? own : prepare((String) arguments[0]);
    running = query;
    session.bind(query, run, timeoutSeconds);
    long own = h2.getLargeMaxRows();
    long cap = resources.config().get(Settings.MAX_ROWS);
    boolean capped = cap > 0 && (own == 0 || cap < own) && !H2Session.isExemptFromMaxRows(query);
    query.setLargeMaxRows(capped ? cap : own);
    try {
      ResultSet found = query.executeQuery();
      // A proxy costs more for each cell than all else, and the tap's commands have no use for it.
      rows =
          resources.servesCommand()
              ? found
              : JdbcProxy.proxy(ResultSet.class, around(found, proxy));
    } catch (SQLException e) {
      stopRequests();
      throw e;
    } finally {
      if (!h2.isClosed()) {
        h2.setLargeMaxRows(own);
      }
    }
  }

  private PreparedStatement prepare(String sql) throws SQLException {
    PreparedStatement query =
        session.prepareStatement(
            CatalogCommands.translate(sql, session),
            h2.getResultSetType(),
            ResultSet.CONCUR_READ_ONLY);
    H2Session.requireQuery(query);
    return query;
  }

  private JdbcProxy around(ResultSet found, Statement statement) {
    StatementRun own = run;
    return (proxy, method, arguments) -> {
      if (method.getName().equals("close") && !found.isClosed()) {
        own.stop();
        if (h2.isCloseOnCompletion()) {
          close();
        }
      }
      Object result = JdbcProxy.forward(found, method, arguments);
      return result instanceof Statement ? statement : result;
    };
  }

  private void endExecution() throws SQLException {
    stopRequests();
    rows = null;
    Statement last = running;
    running = h2;
    if (last.equals(h2)) {
      h2.getMoreResults();
    } else {
      last.close();
    }
  }

  private void close() throws SQLException {
    stopRequests();
    onClose.accept(this);
    try (h2) {
      running.close();
    }
  }
}
