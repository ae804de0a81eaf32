package snapchatads.tap;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How an SQL type appears in a schema and in a record. */
public enum ValueType {
  TEXT("string", null),
  BOOLEAN("boolean", null),
  INTEGER("integer", null),
  DECIMAL("number", null),
  INSTANT("string", "date-time"),
  DATE("string", "date");

  private final String jsonType;
  private final @Nullable String format;

  ValueType(String jsonType, @Nullable String format) {
    this.jsonType = jsonType;
    this.format = format;
  }

  /** Matches whole names, so that {@code point} is no integer. What it does not know is text. */
  public static ValueType of(String sqlTypeName) {
    return switch (sqlTypeName.toLowerCase(Locale.ROOT)) {
      case "boolean" -> BOOLEAN;
      case "bigint", "integer", "smallint", "tinyint" -> INTEGER;
      case "decimal", "numeric", "decfloat", "double precision", "real" -> DECIMAL;
      case "datetime", "timestamp with time zone" -> INSTANT;
      case "date" -> DATE;
      default -> TEXT;
    };
  }

  String jsonType() {
    return jsonType;
  }

  @Nullable String format() {
    return format;
  }

  /** The value as a String, Long, BigDecimal, Boolean or null. */
  public @Nullable Object read(ResultSet rows, int column) throws SQLException {
    Object value =
        switch (this) {
          case TEXT -> rows.getString(column);
          case BOOLEAN -> rows.getBoolean(column);
          case INTEGER -> rows.getLong(column);
          case DECIMAL -> rows.getBigDecimal(column);
          case INSTANT -> {
            OffsetDateTime time = rows.getObject(column, OffsetDateTime.class);
            yield time == null ? null : time.toInstant().toString();
          }
          case DATE -> {
            LocalDate date = rows.getObject(column, LocalDate.class);
            yield date == null ? null : date.toString();
          }
        };
    return rows.wasNull() ? null : value;
  }

  /** Turns the text of a value that {@link #read} gave into one to compare and to bind. */
  Comparable<?> parse(String text) {
    return switch (this) {
      case TEXT -> text;
      case BOOLEAN -> Boolean.valueOf(text);
      case INTEGER -> Long.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case INSTANT -> OffsetDateTime.parse(text);
      case DATE -> LocalDate.parse(text);
    };
  }
}
