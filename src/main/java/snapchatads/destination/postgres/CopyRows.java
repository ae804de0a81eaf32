package snapchatads.destination.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.StoredLayout;
import snapchatads.destination.TimeSpan;
import snapchatads.row.DataType;
import snapchatads.row.LineEncoder;
import snapchatads.row.StreamColumn;
import snapchatads.row.ValueText;
import snapchatads.support.ValidText;

/**
 * A slice's rows in COPY's text format, kept until all have come so that no connection waits for
 * the source. What outgrows a small buffer goes to a temporary file.
 */
final class CopyRows implements Closeable {
  private static final int SPILL_BYTES = 256 * 1024;

  private final LineEncoder lines;
  private final int timePlace;
  private final Set<String> beyond64Bits = new TreeSet<>();

  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private @Nullable FileChannel file;
  private Instant first = Instant.MAX;
  private Instant last = Instant.MIN;

  CopyRows(StoredLayout layout) {
    List<StreamColumn> columns = layout.columns();
    lines =
        LineEncoder.separated(
            columns.size(),
            "\t",
            "\n",
            (i, value) -> (value == null ? "\\N" : text(columns.get(i), value)).getBytes(UTF_8));
    timePlace = layout.indexOf(layout.time());
  }

  void add(@Nullable Object[] row) throws IOException {
    lines.encode(row).appendTo(buffer);
    if (timePlace >= 0 && row[timePlace] instanceof Instant time) {
      first = time.isBefore(first) ? time : first;
      last = time.isAfter(last) ? time : last;
    }
    if (buffer.size() >= SPILL_BYTES) {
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

  private void spill() throws IOException {
    if (file == null) {
      // Unix unlinks the file as it opens, so that not even a kill leaves it behind.
      file =
          FileChannel.open(
              Files.createTempFile("tap-snapchat-ads", null), READ, WRITE, DELETE_ON_CLOSE);
    }
    buffer.writeTo(Channels.newOutputStream(file));
    buffer.reset();
  }

  boolean isEmpty() {
    return buffer.size() == 0 && file == null;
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
      return new ByteArrayInputStream(buffer.toByteArray());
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
