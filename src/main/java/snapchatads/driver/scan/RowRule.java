package snapchatads.driver.scan;

/** Which metrics make up a stats table. A row in which all of them are zero is left out. */
public enum RowRule {
  /** All of its columns, whichever a query uses, so that the table is one fixed set of rows. */
  ALL_METRICS,
  /**
   * For a sync, each of whose statements defines a stream by the metrics that it selects. It asks
   * Snap for no others, and sends no row for their sake. No connection string can choose this.
   */
  SELECTED_METRICS
}
