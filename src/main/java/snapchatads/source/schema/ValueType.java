package snapchatads.source.schema;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How an SQL type appears in a schema and in a record. */
public enum ValueType {
  TEXT("string", null),
  BOOLEAN("boolean", null),
  INTEGER("integer", null),
  DECIMAL("number", null),
  INSTANT("string", "date-time"),
  DATE("string", "date"),
  BYTES("string", null);

  private final String jsonType;
  private final @Nullable String format;

  ValueType(String jsonType, @Nullable String format) {
    this.jsonType = jsonType;
    this.format = format;
  }

  /**
   * Matches whole names, so that {@code point} is no integer. What it does not know is text. So is
   * a time of day: drivers write it in ISO 8601, while {@code java.sql.Time} drops its fraction.
   */
  public static ValueType of(String sqlTypeName) {
    String name = sqlTypeName.toLowerCase(Locale.ROOT).strip();
    if (name.indexOf('(') >= 0 || name.indexOf(' ') >= 0) {
      // A string of several bits is no flag.
      name = name.matches("bit ?\\((?!1\\)).*") ? "bits" : bare(name);
    }
    return switch (name) {
      case "boolean", "bool", "bit" -> BOOLEAN;
      case "bigint", "integer", "int", "mediumint", "smallint", "tinyint", "big int" -> INTEGER;
      case "int2", "int4", "int8", "serial", "bigserial", "smallserial" -> INTEGER;
      case "int16", "int32", "int64", "long", "short", "byte" -> INTEGER;
      case "decimal", "numeric", "dec", "number", "decfloat" -> DECIMAL;
      case "double precision", "double", "float", "real", "float4", "float8" -> DECIMAL;
      case "datetime", "timestamp", "timestamptz" -> INSTANT;
      case "timestamp with time zone", "timestamp without time zone" -> INSTANT;
      case "date" -> DATE;
      case "binary", "varbinary", "longvarbinary", "binary varying", "bytea" -> BYTES;
      case "blob", "tinyblob", "mediumblob", "longblob" -> BYTES;
      case "binary large object", "java_object" -> BYTES;
      default -> TEXT;
    };
  }

  private static String bare(String name) {
    return name.replaceAll("\\([^)]*\\)|\\b(unsigned|signed|zerofill)\\b", " ")
        .replaceAll("\\s+", " ")
        .strip();
  }

  public String jsonType() {
    return jsonType;
  }

  public @Nullable String format() {
    return format;
  }

  /**
   * The value as a String, Long, BigDecimal, Boolean or null. One that the type cannot hold, such
   * as NaN, comes as the driver's text.
   */
  public @Nullable Object read(ResultSet rows, int column) throws SQLException {
    try {
      return readStrictly(rows, column);
    } catch (TypeMismatch e) {
      return rows.getString(column);
    }
  }

  // Typed getters would round, or give 0 for text, without a word.
  public @Nullable Object readStrictly(ResultSet rows, int column)
      throws SQLException, TypeMismatch {
    return switch (this) {
      case TEXT -> rows.getString(column);
      case BOOLEAN -> JdbcNumbers.flag(rows.getObject(column));
      case INTEGER -> JdbcNumbers.whole(rows, column);
      case DECIMAL -> JdbcNumbers.decimal(rows, column);
      case INSTANT -> JdbcTimes.instant(rows, column);
      case DATE -> JdbcTimes.date(rows, column);
      case BYTES -> {
        byte[] bytes = rows.getBytes(column);
        yield bytes == null ? null : Base64.getEncoder().encodeToString(bytes);
      }
    };
  }

  /** A value that its column's schema does not allow. */
  public static final class TypeMismatch extends Exception {
    private static final long serialVersionUID = 1;

    TypeMismatch() {
      super(null, null, false, false);
    }
  }
}
