package snapchatads.driver;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import snapchatads.driver.h2.StatementRun;
import snapchatads.driver.scan.SqlErrors;

/** H2's statement, held to queries, whose closing or cancelling also ends its requests. */
final class StatementHandler implements JdbcProxy {
  private final Connection connection;
  private final Statement h2;
  private final StatementRun execution;
  private final long connectionMaxRows;
  private final Runnable onClose;
  private long ownMaxRows;

  StatementHandler(
      Connection connection,
      Statement h2,
      StatementRun execution,
      long connectionMaxRows,
      Runnable onClose) {
    this.connection = connection;
    this.h2 = h2;
    this.execution = execution;
    this.connectionMaxRows = connectionMaxRows;
    this.onClose = onClose;
  }

  @Override
  public @Nullable Object handle(Object proxy, Method method, Object[] arguments) throws Throwable {
    switch (method.getName()) {
      case "getConnection" -> {
        return connection;
      }
      case "getWarnings" -> {
        return execution.warnings();
      }
      case "executeUpdate", "executeLargeUpdate", "addBatch" -> throw SqlErrors.readOnly();
      case "execute", "executeQuery" -> begin(arguments);
      case "setMaxRows", "setLargeMaxRows" -> ownMaxRows = ((Number) arguments[0]).longValue();
      case "clearWarnings" -> execution.clearWarnings();
      case "cancel" -> execution.stop();
      case "close" -> {
        execution.stop();
        onClose.run();
      }
      default -> {}
    }
    return JdbcProxy.forward(h2, method, arguments);
  }

  private void begin(Object[] arguments) throws SQLException {
    if (arguments.length > 0) {
      execution.requireQuery((String) arguments[0]);
    }
    boolean capped =
        connectionMaxRows > 0
            && !execution.isExemptFromMaxRows()
            && (ownMaxRows == 0 || connectionMaxRows < ownMaxRows);
    h2.setLargeMaxRows(capped ? connectionMaxRows : ownMaxRows);
    execution.beginRun();
  }
}
