package snapchatads.source.schema;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads numbers and flags exactly, whichever class a driver gives them in. */
public final class JdbcNumbers {
  /** Numbers are written without an exponent, which Jackson does up to here. */
  private static final int LARGEST_SCALE = 9999;

  private JdbcNumbers() {}

  public static @Nullable Boolean flag(@Nullable Object value) throws TypeMismatch {
    if (value == null || value instanceof Boolean) {
      return (Boolean) value;
    }
    return switch (value.toString().toLowerCase(Locale.ROOT)) {
      case "1", "true", "t" -> true;
      case "0", "false", "f" -> false;
      default -> throw new TypeMismatch();
    };
  }

  /** A Long, or a BigDecimal where 64 bits do not suffice. */
  public static @Nullable Object whole(ResultSet rows, int column)
      throws SQLException, TypeMismatch {
    Object value = rows.getObject(column);
    if (value instanceof Long || value == null) {
      return value;
    }
    // MySQL's driver makes a Boolean of any tinyint(1).
    if (value instanceof Integer || value instanceof Short || value instanceof Boolean) {
      return value instanceof Number small ? small.longValue() : rows.getLong(column);
    }
    return whole(exact(value));
  }

  public static Object whole(BigDecimal number) throws TypeMismatch {
    if (number.stripTrailingZeros().scale() > 0) {
      throw new TypeMismatch();
    }
    if (number.toBigInteger().bitLength() < Long.SIZE) {
      return number.longValue();
    }
    return new BigDecimal(number.toBigInteger());
  }

  static @Nullable BigDecimal decimal(ResultSet rows, int column)
      throws SQLException, TypeMismatch {
    try {
      Object value = rows.getObject(column);
      return value == null ? null : exact(value);
    } catch (SQLDataException e) {
      // H2 has no object for a DECFLOAT that is not finite.
      throw new TypeMismatch();
    }
  }

  public static BigDecimal exact(Object value) throws TypeMismatch {
    try {
      BigDecimal number = value instanceof BigDecimal decimal ? decimal : parse(value);
      if (Math.abs(number.scale()) > LARGEST_SCALE) {
        throw new TypeMismatch();
      }
      return number;
    } catch (NumberFormatException e) {
      throw new TypeMismatch();
    }
  }

  // Java 17's own toString is not always the shortest: it makes 1.9999999999999998E23 of 2e23.
  private static BigDecimal parse(Object value) {
    if (value instanceof Double wide) {
      return new BigDecimal(NumberOutput.toString(wide.doubleValue(), true)).stripTrailingZeros();
    }
    if (value instanceof Float narrow) {
      return new BigDecimal(NumberOutput.toString(narrow.floatValue(), true)).stripTrailingZeros();
    }
    return new BigDecimal(value.toString());
  }
}
