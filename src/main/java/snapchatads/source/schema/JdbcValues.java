package snapchatads.source.schema;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import snapchatads.row.DataType;
import snapchatads.support.ValidText;

/** SQL types as a stream's types, and a result's cells as their values. */
public final class JdbcValues {
  private JdbcValues() {}

  /**
   * Matches whole names, so that {@code point} is no integer. What it does not know is text. So is
   * a time of day: drivers write it in ISO 8601, while {@code java.sql.Time} drops its fraction.
   */
  public static DataType typeOf(String sqlTypeName) {
    String name = sqlTypeName.toLowerCase(Locale.ROOT).strip();
    if (name.indexOf('(') >= 0 || name.indexOf(' ') >= 0) {
      // A string of several bits is no flag.
      name = name.matches("bit ?\\((?!1\\)).*") ? "bits" : bare(name);
    }
    return switch (name) {
      case "boolean", "bool", "bit" -> DataType.BOOLEAN;
      case "bigint", "integer", "int", "mediumint", "smallint", "tinyint", "big int" ->
          DataType.INTEGER;
      case "int2", "int4", "int8", "serial", "bigserial", "smallserial" -> DataType.INTEGER;
      case "int16", "int32", "int64", "long", "short", "byte" -> DataType.INTEGER;
      case "decimal", "numeric", "dec", "number", "decfloat" -> DataType.DECIMAL;
      case "double precision", "double", "float", "real", "float4", "float8" -> DataType.DECIMAL;
      case "datetime", "timestamp", "timestamptz" -> DataType.INSTANT;
      case "timestamp with time zone", "timestamp without time zone" -> DataType.INSTANT;
      case "date" -> DataType.DATE;
      case "binary", "varbinary", "longvarbinary", "binary varying", "bytea" -> DataType.BYTES;
      case "blob", "tinyblob", "mediumblob", "longblob" -> DataType.BYTES;
      case "binary large object", "java_object" -> DataType.BYTES;
      case "json", "jsonb" -> DataType.JSON;
      default -> DataType.TEXT;
    };
  }

  private static String bare(String name) {
    return name.replaceAll("\\([^)]*\\)|\\b(unsigned|signed|zerofill)\\b", " ")
        .replaceAll("\\s+", " ")
        .strip();
  }

  /** A value that the type cannot hold, such as NaN, comes as the driver's text. */
  public static @Nullable Object readOrText(DataType type, ResultSet rows, int column)
      throws SQLException {
    try {
      return read(type, rows, column, null);
    } catch (TypeMismatch e) {
      return rows.getString(column);
    }
  }

  /**
   * Typed getters would round, or give 0 for text, without a word.
   *
   * @param above what this gave for the row before, which need not be checked again
   */
  public static @Nullable Object read(
      DataType type, ResultSet rows, int column, @Nullable Object above)
      throws SQLException, TypeMismatch {
    return switch (type) {
      case TEXT, JSON -> {
        String text = rows.getString(column);
        yield text == null || text.equals(above) ? text : ValidText.of(text);
      }
      case BOOLEAN -> JdbcNumbers.flag(rows.getObject(column));
      case INTEGER -> JdbcNumbers.whole(rows, column);
      case DECIMAL -> JdbcNumbers.decimal(rows, column);
      case INSTANT -> JdbcTimes.instant(rows, column);
      case DATE -> JdbcTimes.date(rows, column);
      case BYTES -> rows.getBytes(column);
    };
  }
}
