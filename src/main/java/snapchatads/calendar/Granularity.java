package snapchatads.calendar;

/** The span of time that one stats row covers. The names are Snap's. */
public enum Granularity {
  HOUR,
  DAY,
  /** From {@code start_date} to {@code end_date}. */
  TOTAL,
  LIFETIME;

  /** Whether an entity has a row for each hour or day, not a single one. */
  public boolean isSeries() {
    return this == HOUR || this == DAY;
  }
}
