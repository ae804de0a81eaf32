package snapchatads.confirm;

import java.sql.SQLWarning;

/**
 * Says that a column is null because Snap refuses its metric. The message names the metric and the
 * cure, and no stream or account, so that a run can say it once.
 */
public final class RefusedMetricWarning extends SQLWarning {
  private static final long serialVersionUID = 1;

  public RefusedMetricWarning(String message) {
    super(message, "01S11");
  }
}
