package snapchatads.tap.read.table;

import static java.time.ZoneOffset.UTC;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.JdbcNumbers;
import snapchatads.source.schema.JdbcTimes;
import snapchatads.source.schema.SourceColumn;
import snapchatads.source.schema.ValueType;

/**
 * Compares, binds and stores the values of the column by which a table is read incrementally.
 *
 * @param place where a row holds it
 */
record ReplicationKey(SourceColumn field, int place) {
  /** How far this host's clock may be ahead of the source's. */
  private static final Duration CLOCK_MARGIN = Duration.ofHours(1);

  String name() {
    return field.name();
  }

  /** Only the database knows how its text sorts, so there the last row is the highest. */
  boolean isSortedByDatabase() {
    return field.type() == ValueType.TEXT || field.type() == ValueType.BYTES;
  }

  /** A bookmark's text as a row would hold it. */
  Object parse(String text) throws ValueType.TypeMismatch {
    return switch (field.type()) {
      case TEXT -> text;
      case BYTES -> Base64.getEncoder().encodeToString(Base64.getDecoder().decode(text));
      case BOOLEAN -> Objects.requireNonNull(JdbcNumbers.flag(text));
      case INTEGER -> JdbcNumbers.whole(JdbcNumbers.exact(text));
      case DECIMAL -> JdbcNumbers.exact(text);
      case INSTANT -> JdbcTimes.text(JdbcTimes.parse(text));
      case DATE -> LocalDate.parse(text).toString();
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

  private int compare(Object one, Object other) {
    if (one instanceof Long first && other instanceof Long second) {
      return first.compareTo(second);
    }
    if (one instanceof Number) {
      return decimal(one).compareTo(decimal(other));
    }
    // Without their Z, instants sort as text does. So do dates, and false and true.
    return one.toString().replace("Z", "").compareTo(other.toString().replace("Z", ""));
  }

  private static BigDecimal decimal(Object number) {
    return number instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) number;
  }

  Object parameter(Object value) {
    return switch (field.type()) {
      case TEXT, BOOLEAN, INTEGER -> value;
      case DECIMAL -> lowest((BigDecimal) value);
      case BYTES -> Base64.getDecoder().decode(value.toString());
      case INSTANT -> OffsetDateTime.ofInstant(Instant.parse(value.toString()), UTC);
      case DATE -> LocalDate.parse(value.toString());
    };
  }

  /** A 32-bit float that is sent as 0.7 is a little less than that, and must match again. */
  private static BigDecimal lowest(BigDecimal number) {
    float narrow = number.floatValue();
    return Float.isFinite(narrow) && new BigDecimal(Float.toString(narrow)).compareTo(number) == 0
        ? number.min(new BigDecimal(narrow))
        : number;
  }

  /** A row edited during the read may have been passed already, with a later one still to come. */
  String bookmark(Object highest, Instant now) {
    Instant latest = now.minus(CLOCK_MARGIN);
    return field.type() == ValueType.INSTANT && Instant.parse(highest.toString()).isAfter(latest)
        ? latest.toString()
        : highest.toString();
  }
}
