package snapchatads.destination.file.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import snapchatads.row.CsvCell;
import snapchatads.row.LineEncoder;

/**
 * A row as UTF-8 by RFC 4180, without the line break. Equal rows have equal bytes, so they are
 * sorted, compared and copied without being decoded, which a CSV library does not offer.
 */
public final class CsvLine {
  private CsvLine() {}

  public static LineEncoder encoder(int columns) {
    return LineEncoder.separated(columns, ",", "", (column, value) -> bytesOf(value));
  }

  /** Drops a number's trailing zeros from its text, which costs far less than from the number. */
  private static byte[] bytesOf(@Nullable Object value) {
    byte[] text = CsvCell.of(value);
    if (!(value instanceof BigDecimal number && number.scale() > 0)) {
      return text;
    }
    int length = text.length;
    while (text[length - 1] == '0') {
      length--;
    }
    return Arrays.copyOf(text, text[length - 1] == '.' ? length - 1 : length);
  }

  /** Where each of the first cells begins, and where the next would. */
  public static int[] starts(byte[] line, int count) {
    int[] starts = new int[count + 1];
    int found = 0;
    boolean quoted = false;
    for (int i = 0; i < line.length && found < count; i++) {
      if (line[i] == ',' && !quoted) {
        starts[++found] = i + 1;
      } else if (line[i] == '"') {
        quoted = !quoted;
      }
    }
    if (found < count) {
      starts[count] = line.length + 1;
    }
    return starts;
  }

  /** A cell as it stands in the line, with a character for each byte. */
  public static String cell(byte[] line, int column) {
    int[] starts = starts(line, column + 1);
    return new String(line, starts[column], starts[column + 1] - starts[column] - 1, ISO_8859_1);
  }

  /** The {@link #cell} that holds this value. */
  public static String cellOf(Object value) {
    return new String(bytesOf(value), ISO_8859_1);
  }

  /** A copy of the line with another {@link #cell}. */
  public static byte[] with(byte[] line, int column, String cell) {
    int[] starts = starts(line, column + 1);
    return new StringBuilder(new String(line, ISO_8859_1))
        .replace(starts[column], starts[column + 1] - 1, cell)
        .toString()
        .getBytes(ISO_8859_1);
  }

  /** The line with null in further columns. */
  public static byte[] widen(byte[] line, int columns) {
    if (columns == 0) {
      return line;
    }
    byte[] wider = Arrays.copyOf(line, line.length + columns);
    Arrays.fill(wider, line.length, wider.length, (byte) ',');
    return wider;
  }
}
