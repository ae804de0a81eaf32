package snapchatads.row;

/** What a column holds, and the class of its values in a row. */
public enum DataType {
  /** {@link String}. */
  TEXT,
  /** {@link String} that holds one JSON value. */
  JSON,
  /** {@link Boolean}. */
  BOOLEAN,
  /** {@link Long}, or a whole {@link java.math.BigDecimal} where 64 bits do not suffice. */
  INTEGER,
  /** {@link java.math.BigDecimal}. */
  DECIMAL,
  /** {@link java.time.Instant} of the years 1 to 9999. */
  INSTANT,
  /** {@link java.time.LocalDate} of the same years. */
  DATE,
  /** {@code byte[]}. */
  BYTES;

  public boolean isNumber() {
    return this == INTEGER || this == DECIMAL;
  }
}
