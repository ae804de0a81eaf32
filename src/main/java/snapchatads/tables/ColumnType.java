package snapchatads.tables;

/** What a column holds, and the class of its values in a row. */
public enum ColumnType {
  /** {@link String}. */
  TEXT,
  /** {@link String} that holds an array or an open-ended object. */
  JSON,
  /** {@link Long}. */
  INTEGER,
  /** {@link java.math.BigDecimal}. */
  DECIMAL,
  /** {@link java.math.BigDecimal} of money, with {@link #AMOUNT_SCALE} places. */
  AMOUNT,
  /** {@link Boolean}. */
  BOOLEAN,
  /** {@link java.time.Instant}. */
  INSTANT,
  /** {@link java.time.LocalDate}. */
  DATE;

  /** Snap counts money in millionths. */
  public static final int AMOUNT_SCALE = 6;
}
