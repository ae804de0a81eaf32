package snapchatads.destination.singer;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.SliceWriter;
import snapchatads.destination.StreamSchema;
import snapchatads.destination.TimeSpan;
import snapchatads.row.ValueText;

/**
 * Encodes a slice's rows as RECORD messages on the caller's thread, and passes them on in batches.
 */
final class RecordWriter implements SliceWriter {
  private static final int BATCH_BYTES = 48 * 1024;

  private final MessageWriter out;
  private final SerializedString stream;
  private final SerializedString[] columns;
  private final @Nullable Long version;
  private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
  private final JsonGenerator json;

  RecordWriter(MessageWriter out, StreamSchema stream, @Nullable Long version) {
    this.out = out;
    this.stream = new SerializedString(stream.name());
    this.columns =
        stream.columns().stream()
            .map(column -> new SerializedString(column.name()))
            .toArray(SerializedString[]::new);
    this.version = version;
    try {
      this.json = MessageWriter.JSON.createGenerator(batch);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void write(@Nullable Object[] row) {
    try {
      json.writeStartObject();
      json.writeStringField("type", "RECORD");
      json.writeFieldName("stream");
      json.writeString(stream);
      json.writeObjectFieldStart("record");
      for (int i = 0; i < columns.length; i++) {
        json.writeFieldName(columns[i]);
        ValueText.writeJson(json, row[i]);
      }
      json.writeEndObject();
      if (version != null) {
        json.writeNumberField("version", version);
      }
      json.writeEndObject();
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (batch.size() >= BATCH_BYTES) {
      flush();
    }
  }

  @Override
  public void finish(List<TimeSpan> replaced) {
    flush();
  }

  /** Sends what is left. A record that failed halfway is dropped, with the rest of its batch. */
  @Override
  public void close() {
    if (json.getOutputContext().inRoot()) {
      flush();
    }
  }

  private void flush() {
    try {
      json.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (batch.size() > 0) {
      out.write(batch);
      batch.reset();
    }
  }
}
