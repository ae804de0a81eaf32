package snapchatads.destination.file.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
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
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;
import snapchatads.row.CsvCell;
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

  /** Writes a cell of a {@link CsvLine}. */
  void write(byte[] line, int start, int end, ColumnWriter out) {
    if (start == end) {
      out.writeNull(0, 0);
      return;
    }
    switch (type) {
      case INTEGER -> out.write(whole(line, start, end), 0, 1);
      case BOOLEAN -> out.write(line[start] == 't', 0, 1);
      case DECIMAL -> out.write(unscaled(new String(line, start, end - start, ISO_8859_1)), 0, 1);
      case DATE -> out.write((int) date(line, start).toEpochDay(), 0, 1);
      case INSTANT -> out.write(micros(line, start, end), 0, 1);
      case TEXT, JSON -> out.write(text(line, start, end), 0, 1);
      case BYTES -> {
        byte[] bytes = Base64.getDecoder().decode(CsvCell.text(line, start, end));
        out.write(Binary.fromConstantByteArray(bytes), 0, 1);
      }
    }
  }

  private static long whole(byte[] line, int start, int end) {
    boolean negative = line[start] == '-';
    long value = 0;
    for (int i = negative ? start + 1 : start; i < end; i++) {
      value = value * 10 + (line[i] - '0');
    }
    return negative ? -value : value;
  }

  private static int digits(byte[] line, int start, int count) {
    return (int) whole(line, start, start + count);
  }

  private static LocalDate date(byte[] line, int start) {
    return LocalDate.of(
        digits(line, start, 4), digits(line, start + 5, 2), digits(line, start + 8, 2));
  }

  /** Instant.parse would cost as much as the rest of a row. */
  private static long micros(byte[] line, int start, int end) {
    long seconds =
        date(line, start)
            .atTime(
                digits(line, start + 11, 2),
                digits(line, start + 14, 2),
                digits(line, start + 17, 2))
            .toEpochSecond(ZoneOffset.UTC);
    long micros = seconds;
    for (int i = start + 20; i < start + 26; i++) {
      micros = micros * 10 + (i < end - 1 ? line[i] - '0' : 0);
    }
    return micros;
  }

  private Binary unscaled(String number) {
    BigInteger unscaled = new BigDecimal(number).setScale(scale).unscaledValue();
    byte[] least = unscaled.toByteArray();
    byte[] bytes = new byte[DECIMAL_BYTES];
    Arrays.fill(bytes, (byte) (unscaled.signum() < 0 ? -1 : 0));
    System.arraycopy(least, 0, bytes, DECIMAL_BYTES - least.length, least.length);
    return Binary.fromConstantByteArray(bytes);
  }

  private static Binary text(byte[] line, int start, int end) {
    // A copy, since a dictionary would otherwise hold on to the whole line.
    return line[start] == '"' || line[start] == '\''
        ? Binary.fromString(CsvCell.text(line, start, end))
        : Binary.fromConstantByteArray(Arrays.copyOfRange(line, start, end));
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
