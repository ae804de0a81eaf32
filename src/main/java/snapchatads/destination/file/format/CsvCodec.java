package snapchatads.destination.file.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.row.StreamColumn;

/** A header and lines. Without the byte order mark in front, Excel would not take it for UTF-8. */
final class CsvCodec implements FileCodec {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final byte[] header;

  CsvCodec(List<StreamColumn> columns) {
    header =
        CsvLine.encoder(columns.size())
            .encode(columns.stream().map(StreamColumn::name).toArray())
            .toBytes();
  }

  @Override
  public LineSource read(Path file) throws IOException {
    LineSource lines = new CsvLineReader(Files.newInputStream(file));
    lines.next();
    return lines;
  }

  @Override
  public void write(Path file, LineSource lines) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES)) {
      out.write("\uFEFF".getBytes(UTF_8));
      for (byte[] line = header; line != null; line = lines.next()) {
        out.write(line);
        out.write('\n');
      }
    }
  }

  private static final class CsvLineReader implements LineSource {
    private final InputStream in;
    private byte[] buffer = new byte[BUFFER_BYTES];
    private int start;
    private int limit;

    CsvLineReader(InputStream in) {
      this.in = in;
    }

    @Override
    public byte @Nullable [] next() throws IOException {
      do {
        byte[] bytes = buffer;
        boolean quoted = false;
        for (int i = start, end = limit; i < end; i++) {
          byte b = bytes[i];
          if (b == '"') {
            quoted = !quoted;
          } else if (b == '\n' && !quoted) {
            byte[] line = Arrays.copyOfRange(bytes, start, i);
            start = i + 1;
            return line;
          }
        }
      } while (readMore());
      return null;
    }

    private boolean readMore() throws IOException {
      int kept = limit - start;
      byte[] room = kept == buffer.length ? new byte[2 * kept] : buffer;
      System.arraycopy(buffer, start, room, 0, kept);
      buffer = room;
      start = 0;
      limit = kept + in.readNBytes(buffer, kept, buffer.length - kept);
      return limit > kept;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
