package snapchatads.views;

/** All that differs between the places in which the views run. */
public enum ViewDialect {
  /** H2, over the driver's tables. Its cast to a date would take the session's zone. */
  LIVE("CAST(LEFT(CAST(%s AT TIME ZONE %s AS VARCHAR), 10) AS DATE)", "TRUE"),
  /** PostgreSQL and DuckDB, over what {@code load} keeps. */
  LOADED("CAST(%s AT TIME ZONE %s AS DATE)", "%s.removed_at IS NULL");

  private final String localDay;
  private final String isListed;

  ViewDialect(String localDay, String isListed) {
    this.localDay = localDay;
    this.isListed = isListed;
  }

  String localDay(String instant, String zone) {
    return localDay.formatted(instant, zone);
  }

  /** Whether Snap still lists a table's row. */
  String isListed(String table) {
    return isListed.formatted(table);
  }
}
