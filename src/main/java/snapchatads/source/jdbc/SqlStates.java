package snapchatads.source.jdbc;

import java.sql.SQLException;

/** What a failure's SQL state means for the run. */
public final class SqlStates {
  private SqlStates() {}

  /** Whether the source forbids this one thing, or does not know it. */
  public static boolean isRefusal(SQLException e) {
    return "42501".equals(e.getSQLState());
  }

  /** Whether no other query can do better: the credentials are refused, or the source is down. */
  public static boolean endsTheRun(SQLException e) {
    String state = String.valueOf(e.getSQLState());
    return state.startsWith("28") || state.startsWith("08");
  }
}
