package snapchatads.destination.singer;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.SliceWriter;
import snapchatads.destination.StreamSchema;
import snapchatads.destination.TimeSpan;
import snapchatads.json.Json;
import snapchatads.row.JsonLines;
import snapchatads.row.LineEncoder;
import snapchatads.row.StreamColumn;

/**
 * Encodes a slice's rows as RECORD messages on the caller's thread, and passes them on in batches.
 */
final class RecordWriter implements SliceWriter {
  private static final int BATCH_BYTES = 200 * 1024;

  private final MessageWriter out;
  private final LineEncoder lines;
  private final ByteArrayOutputStream batch = new ByteArrayOutputStream();

  RecordWriter(MessageWriter out, StreamSchema stream, @Nullable Long version) {
    this.out = out;
    lines =
        JsonLines.encoder(
            "{\"type\":\"RECORD\",\"stream\":"
                + Json.text(TextNode.valueOf(stream.name()))
                + ",\"record\":",
            stream.columns().stream().map(StreamColumn::name).toList(),
            version == null ? "}" : ",\"version\":" + version + "}");
  }

  @Override
  public void write(@Nullable Object[] row) {
    lines.encode(row).appendTo(batch);
    if (batch.size() >= BATCH_BYTES) {
      flush();
    }
  }

  @Override
  public void finish(List<TimeSpan> replaced) {
    flush();
  }

  @Override
  public void close() {
    flush();
  }

  private void flush() {
    if (batch.size() > 0) {
      out.write(batch);
      batch.reset();
    }
  }
}
