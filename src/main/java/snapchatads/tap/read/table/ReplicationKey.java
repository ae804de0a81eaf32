package snapchatads.tap.read.table;

import static java.time.ZoneOffset.UTC;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.JdbcNumbers;
import snapchatads.source.schema.JdbcTimes;
import snapchatads.source.schema.TypeMismatch;

/**
 * Compares, binds and stores the values of the column by which a table is read incrementally.
 *
 * @param place where a row holds it
 */
record ReplicationKey(StreamColumn field, int place) {
  /** How far this host's clock may be ahead of the source's. */
  private static final Duration CLOCK_MARGIN = Duration.ofHours(1);

  String name() {
    return field.name();
  }

  /** Only the database knows how its text sorts, so there the last row is the highest. */
  boolean isSortedByDatabase() {
    return field.type() == DataType.TEXT
        || field.type() == DataType.JSON
        || field.type() == DataType.BYTES;
  }

  /** A bookmark's text as a row would hold it. */
  Object parse(String text) throws TypeMismatch {
    return switch (field.type()) {
      case TEXT, JSON -> text;
      case BYTES -> Base64.getDecoder().decode(text);
      case BOOLEAN -> Objects.requireNonNull(JdbcNumbers.flag(text));
      case INTEGER -> JdbcNumbers.whole(JdbcNumbers.exact(text));
      case DECIMAL -> JdbcNumbers.exact(text);
      case INSTANT -> JdbcTimes.parse(text).toInstant(UTC);
      case DATE -> LocalDate.parse(text);
    };
  }

  @Nullable Object higher(@Nullable Object highest, @Nullable Object[] row) {
    Object value = row[place];
    return value != null && (highest == null || isSortedByDatabase() || compare(value, highest) > 0)
        ? value
        : highest;
  }

  /** Keeps the rows from a bookmark on, and those that have no value. */
  Select.RowFilter from(Object bookmark) {
    return row -> {
      Object value = row[place];
      return value == null || compare(value, bookmark) >= 0;
    };
  }

  @SuppressWarnings("unchecked") // Both are of the column's class, if they are no numbers.
  private static int compare(Object one, Object other) {
    return one.getClass() == other.getClass()
        ? ((Comparable<Object>) one).compareTo(other)
        : decimal(one).compareTo(decimal(other));
  }

  private static BigDecimal decimal(Object number) {
    return number instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) number;
  }

  Object parameter(Object value) {
    return field.type() == DataType.DECIMAL ? lowest((BigDecimal) value) : value;
  }

  /** A 32-bit float that is sent as 0.7 is a little less than that, and must match again. */
  private static BigDecimal lowest(BigDecimal number) {
    float narrow = number.floatValue();
    return Float.isFinite(narrow) && new BigDecimal(Float.toString(narrow)).compareTo(number) == 0
        ? number.min(new BigDecimal(narrow))
        : number;
  }

  /**
   * A row edited during the read may have been passed already, with a later one still to come. And
   * one dated in the future says nothing of the days up to it.
   */
  Object notAfter(Object value, Instant now) {
    Object latest =
        switch (field.type()) {
          case INSTANT -> now.minus(CLOCK_MARGIN);
          // Where the source is, it may still be yesterday.
          case DATE -> LocalDate.ofInstant(now, UTC).minusDays(1);
          default -> value;
        };
    return !latest.equals(value) && compare(value, latest) > 0 ? latest : value;
  }

  /** A bookmark in the future has been hiding new rows. */
  boolean isInFuture(Object bookmark, Instant now) {
    return !notAfter(bookmark, now.plus(Duration.ofDays(2))).equals(bookmark);
  }
}
