package snapchatads.confirm;

import java.sql.SQLWarning;

/** The SQL states by which a driver warns that it has left out rows, so that none is removed. */
public final class SkippedRows {
  /** For want of a role. A sync fails if it expects those rows. */
  public static final String MISSING_ROLE = "01S12";

  /** Those of some entities, which Snap is not expected to give everybody. */
  public static final String SOME_REFUSED = "01S13";

  private SkippedRows() {}

  public static boolean areNamedBy(SQLWarning warning) {
    return MISSING_ROLE.equals(warning.getSQLState()) || SOME_REFUSED.equals(warning.getSQLState());
  }
}
