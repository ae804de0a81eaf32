package snapchatads.driver.scan;

import java.io.UncheckedIOException;
import java.sql.SQLException;
import snapchatads.api.error.SnapException;
import snapchatads.support.InputException;

/** Failures as JDBC callers see them. The SQL state tells a caller whether to go on. */
public final class SqlErrors {
  private static final String NOT_ALLOWED = "42501";

  private SqlErrors() {}

  public static SQLException of(InputException e) {
    return new SQLException(e.getMessage(), "22023", e);
  }

  static SQLException reading(String what, Throwable failure) {
    if (failure instanceof InputException problem) {
      return of(problem);
    }
    String cannot = "Cannot read " + what + ": ";
    if (failure instanceof OutOfMemoryError) {
      String advice = "Java ran out of memory. Give it more, for example with JAVA_OPTS=-Xmx1g.";
      return new SQLException(cannot + advice, "HY001", failure);
    }
    if (!(failure instanceof SnapException snap)) {
      boolean explained = failure instanceof UncheckedIOException;
      return new SQLException(
          cannot + (explained ? failure.getMessage() : failure), "HY000", failure);
    }
    return switch (snap.kind()) {
      case CREDENTIALS -> new SQLException(snap.getMessage(), "28000", snap);
      case OUTAGE -> new SQLException(snap.getMessage(), "08006", snap);
      case FORBIDDEN, NOT_FOUND -> new SQLException(cannot + snap.getMessage(), NOT_ALLOWED, snap);
      case REFUSED, TOO_LARGE, FAILED ->
          new SQLException(cannot + snap.getMessage(), "HY000", snap);
    };
  }

  static boolean isNotAllowed(SQLException e) {
    return NOT_ALLOWED.equals(e.getSQLState());
  }

  public static SQLException readOnly() {
    return new SQLException("This driver is read-only, and runs one query at a time.", "25006");
  }

  static SQLException cancelled() {
    return new SQLException("The statement was cancelled.", "57014");
  }
}
