package snapchatads.destination.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.StoredLayout;
import snapchatads.destination.TimeSpan;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;
import snapchatads.row.ValueText;
import snapchatads.support.ValidText;

/**
 * A slice's rows in COPY's text format, kept until all have come so that no connection waits for
 * the source. What outgrows a small buffer goes to a temporary file.
 */
final class CopyRows implements Closeable {
  private static final int SPILL_BYTES = 256 * 1024;

  /** Room for a long or a null, and the tab behind it. */
  private static final int SHORT_CELL_BYTES = 21;

  private final StreamColumn[] columns;
  private final int timePlace;
  private final Set<String> beyond64Bits = new TreeSet<>();

  // Neighbouring rows share ids, names and dates, so each column keeps the bytes of its last value.
  private final @Nullable Object[] lastValues;
  private final byte[][] lastBytes;

  private byte[] buffer = new byte[0];
  private int used;
  private @Nullable FileChannel file;
  private Instant first = Instant.MAX;
  private Instant last = Instant.MIN;

  CopyRows(StoredLayout layout) {
    columns = layout.columns().toArray(StreamColumn[]::new);
    timePlace = layout.indexOf(layout.time());
    lastValues = new Object[columns.length];
    lastBytes = new byte[columns.length][];
  }

  void add(@Nullable Object[] row) throws IOException {
    int shortCells = columns.length * SHORT_CELL_BYTES;
    makeRoom(shortCells);
    for (int i = 0; i < columns.length; i++) {
      Object value = row[i];
      if (value instanceof Long number) {
        used = NumberOutput.outputLong(number, buffer, used);
      } else if (value == null) {
        buffer[used++] = '\\';
        buffer[used++] = 'N';
      } else {
        if (!value.equals(lastValues[i])) {
          lastValues[i] = value;
          lastBytes[i] = text(columns[i], value).getBytes(UTF_8);
        }
        makeRoom(lastBytes[i].length + shortCells);
        System.arraycopy(lastBytes[i], 0, buffer, used, lastBytes[i].length);
        used += lastBytes[i].length;
      }
      buffer[used++] = '\t';
    }
    buffer[used - 1] = '\n';
    if (timePlace >= 0 && row[timePlace] instanceof Instant time) {
      first = time.isBefore(first) ? time : first;
      last = time.isAfter(last) ? time : last;
    }
    if (used >= SPILL_BYTES) {
      spill();
    }
  }

  private String text(StreamColumn column, Object value) {
    if (column.type() == DataType.INTEGER) {
      beyond64Bits.add(column.name());
    }
    return switch (column.type()) {
      case TEXT -> escaped(ValidText.of((String) value));
      case JSON -> escaped(PostgresText.jsonb((String) value));
      case BYTES -> "\\\\x" + HexFormat.of().formatHex((byte[]) value);
      case BOOLEAN, INTEGER, DECIMAL, DATE, INSTANT -> ValueText.of(value);
    };
  }

  private static String escaped(String text) {
    return text.replace("\\", "\\\\")
        .replace("\t", "\\t")
        .replace("\n", "\\n")
        .replace("\r", "\\r");
  }

  private void makeRoom(int bytes) {
    if (buffer.length - used < bytes) {
      buffer = Arrays.copyOf(buffer, used + bytes + used / 2);
    }
  }

  private void spill() throws IOException {
    if (file == null) {
      // Unix unlinks the file as it opens, so that not even a kill leaves it behind.
      file =
          FileChannel.open(
              Files.createTempFile("tap-snapchat-ads", null), READ, WRITE, DELETE_ON_CLOSE);
    }
    Channels.newOutputStream(file).write(buffer, 0, used);
    used = 0;
  }

  boolean isEmpty() {
    return used == 0 && file == null;
  }

  /** The integer columns that had a value which bigint cannot hold. */
  Set<String> beyond64Bits() {
    return beyond64Bits;
  }

  /** Covers every row, whichever way the server rounds its time. */
  TimeSpan span() {
    return first.isAfter(last) ? TimeSpan.ALL : new TimeSpan(first, last.plusMillis(1));
  }

  /** From the start, each time. No row may be added afterwards. */
  InputStream read() throws IOException {
    if (file == null) {
      return new ByteArrayInputStream(buffer, 0, used);
    }
    spill();
    return Channels.newInputStream(file.position(0));
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
