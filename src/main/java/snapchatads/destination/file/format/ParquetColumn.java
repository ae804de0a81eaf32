package snapchatads.destination.file.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.MICROS;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;

/**
 * How a column's values are kept in Parquet, within what DuckDB and Spark read: instants in
 * microseconds, and decimals of 38 digits.
 */
record ParquetColumn(String name, DataType type, int scale) {
  private static final int PRECISION = 38;
  private static final int DECIMAL_BYTES = 16;
  private static final int USUAL_SCALE = 18;

  static ParquetColumn of(StreamColumn column) {
    int scale = column.scale() == null ? USUAL_SCALE : column.scale();
    return new ParquetColumn(column.name(), column.type(), Math.max(0, Math.min(PRECISION, scale)));
  }

  static MessageType schema(List<ParquetColumn> columns) {
    return new MessageType("row", columns.stream().map(ParquetColumn::field).toList());
  }

  private Type field() {
    return (switch (type) {
          case TEXT, JSON -> Types.optional(BINARY).as(LogicalTypeAnnotation.stringType());
          case BYTES -> Types.optional(BINARY);
          case BOOLEAN -> Types.optional(BOOLEAN);
          case INTEGER -> Types.optional(INT64);
          case DECIMAL ->
              Types.optional(FIXED_LEN_BYTE_ARRAY)
                  .length(DECIMAL_BYTES)
                  .as(LogicalTypeAnnotation.decimalType(scale, PRECISION));
          case INSTANT ->
              Types.optional(INT64).as(LogicalTypeAnnotation.timestampType(true, TimeUnit.MICROS));
          case DATE -> Types.optional(INT32).as(LogicalTypeAnnotation.dateType());
        })
        .named(name);
  }

  /** The nearest value that the column can hold; null for a number that is too large. */
  @Nullable Object fit(Object value) {
    if (value instanceof BigDecimal number) {
      BigDecimal rounded =
          number.scale() > scale ? number.setScale(scale, RoundingMode.HALF_EVEN) : number;
      boolean fits =
          rounded.signum() == 0 || rounded.precision() - rounded.scale() <= PRECISION - scale;
      return type == DataType.DECIMAL && fits ? rounded : null;
    }
    return value instanceof Instant instant ? instant.truncatedTo(MICROS) : value;
  }

  /** Writes the value of a cell with this text. */
  void write(String text, ValuesWriter out, Statistics<?> statistics) {
    switch (type) {
      case BOOLEAN -> {
        out.writeBoolean(text.equals("true"));
        statistics.updateStats(text.equals("true"));
      }
      case DATE -> {
        int day = (int) LocalDate.parse(text).toEpochDay();
        out.writeInteger(day);
        statistics.updateStats(day);
      }
      case INTEGER -> write(Long.parseLong(text), out, statistics);
      case INSTANT -> write(micros(Instant.parse(text)), out, statistics);
      case DECIMAL -> write(unscaled(text), out, statistics);
      case TEXT, JSON -> write(text.getBytes(UTF_8), out, statistics);
      case BYTES -> write(Base64.getDecoder().decode(text), out, statistics);
    }
  }

  private static void write(long value, ValuesWriter out, Statistics<?> statistics) {
    out.writeLong(value);
    statistics.updateStats(value);
  }

  private static void write(byte[] bytes, ValuesWriter out, Statistics<?> statistics) {
    Binary value = Binary.fromConstantByteArray(bytes);
    out.writeBytes(value);
    statistics.updateStats(value);
  }

  private static long micros(Instant instant) {
    return instant.getEpochSecond() * 1_000_000 + instant.getLong(ChronoField.MICRO_OF_SECOND);
  }

  private byte[] unscaled(String number) {
    BigInteger unscaled = new BigDecimal(number).setScale(scale).unscaledValue();
    byte[] least = unscaled.toByteArray();
    byte[] bytes = new byte[DECIMAL_BYTES];
    Arrays.fill(bytes, (byte) (unscaled.signum() < 0 ? -1 : 0));
    System.arraycopy(least, 0, bytes, DECIMAL_BYTES - least.length, least.length);
    return bytes;
  }

  /** The value at which the reader stands. */
  @Nullable Object read(ColumnReader in) {
    if (in.getCurrentDefinitionLevel() == 0) {
      return null;
    }
    return switch (type) {
      case INTEGER -> in.getLong();
      case BOOLEAN -> in.getBoolean();
      case DECIMAL -> new BigDecimal(new BigInteger(in.getBinary().getBytes()), scale);
      case DATE -> LocalDate.ofEpochDay(in.getInteger());
      case INSTANT -> Instant.EPOCH.plus(in.getLong(), MICROS);
      case TEXT, JSON -> in.getBinary().toStringUsingUTF8();
      case BYTES -> in.getBinary().getBytes();
    };
  }
}
