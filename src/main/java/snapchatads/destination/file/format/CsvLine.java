package snapchatads.destination.file.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import snapchatads.row.FormulaGuard;
import snapchatads.row.ValueText;

/**
 * A row as UTF-8 by RFC 4180, without the line break. Equal rows have equal bytes, so they are
 * sorted, compared and copied without being decoded, which a CSV library does not offer. Null is an
 * empty cell, and empty text is quoted. An instance builds lines, on one thread.
 */
public final class CsvLine {
  private static final int LONGEST_NUMBER = 20;

  private byte[] buffer = new byte[1024];
  private int length;

  public byte[] of(@Nullable Object... row) {
    length = 0;
    for (Object value : row) {
      if (value instanceof Long whole) {
        reserve(LONGEST_NUMBER);
        length = NumberOutput.outputLong(whole, buffer, length);
      } else if (value instanceof BigDecimal decimal) {
        append(decimal.toPlainString());
        dropTrailingZeros(decimal);
      } else if (value != null) {
        append(FormulaGuard.add(value instanceof String text ? text : ValueText.of(value)));
      } else {
        reserve(0);
      }
      buffer[length++] = ',';
    }
    return Arrays.copyOf(buffer, Math.max(0, length - 1));
  }

  private void append(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    if (needsQuotes(bytes)) {
      bytes = ('"' + text.replace("\"", "\"\"") + '"').getBytes(UTF_8);
    }
    reserve(bytes.length);
    System.arraycopy(bytes, 0, buffer, length, bytes.length);
    length += bytes.length;
  }

  /** In the text, which costs far less than in the number. */
  private void dropTrailingZeros(BigDecimal written) {
    if (written.scale() > 0) {
      while (buffer[length - 1] == '0') {
        length--;
      }
      length -= buffer[length - 1] == '.' ? 1 : 0;
    }
  }

  private static boolean needsQuotes(byte[] text) {
    for (byte b : text) {
      if (b <= ',' && (b == ',' || b == '"' || b == '\n' || b == '\r')) {
        return true;
      }
    }
    return text.length == 0;
  }

  /** Room for a cell and its comma. */
  private void reserve(int bytes) {
    if (length + bytes >= buffer.length) {
      buffer = Arrays.copyOf(buffer, 2 * (length + bytes));
    }
  }

  /** Where the cell that begins at {@code start} ends: at its comma, or with the line. */
  static int cellEnd(byte[] line, int start) {
    boolean quoted = false;
    int end = start;
    for (; end < line.length && (line[end] != ',' || quoted); end++) {
      quoted ^= line[end] == '"';
    }
    return end;
  }

  /** The text of a cell that is not null. */
  static String text(byte[] line, int start, int end) {
    return FormulaGuard.remove(
        line[start] == '"'
            ? new String(line, start + 1, end - start - 2, UTF_8).replace("\"\"", "\"")
            : new String(line, start, end - start, UTF_8));
  }

  /** Where each of the first cells begins, and where the next would. */
  public static int[] starts(byte[] line, int count) {
    int[] starts = new int[count + 1];
    for (int i = 0; i < count; i++) {
      starts[i + 1] = cellEnd(line, starts[i]) + 1;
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
    return new String(new CsvLine().of(value), ISO_8859_1);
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
