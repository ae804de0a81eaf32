package snapchatads.singer;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes RECORD messages on the caller's thread, and passes them on in batches. */
public final class RecordWriter implements Closeable {
  private static final int BATCH_BYTES = 48 * 1024;

  private final MessageWriter out;
  private final SerializedString stream;
  private final SerializedString[] columns;
  private final @Nullable Long version;
  private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
  private final JsonGenerator json;

  RecordWriter(MessageWriter out, String stream, List<String> columns, @Nullable Long version)
      throws IOException {
    this.out = out;
    this.stream = new SerializedString(stream);
    this.columns = columns.stream().map(SerializedString::new).toArray(SerializedString[]::new);
    this.version = version;
    this.json = MessageWriter.JSON.createGenerator(batch);
  }

  /** Writes one value for each column, nulls too, and ignores any further ones. */
  public void write(@Nullable Object[] values) throws IOException {
    json.writeStartObject();
    json.writeStringField("type", "RECORD");
    json.writeFieldName("stream");
    json.writeString(stream);
    json.writeObjectFieldStart("record");
    for (int i = 0; i < columns.length; i++) {
      json.writeFieldName(columns[i]);
      MessageWriter.writeValue(json, values[i]);
    }
    json.writeEndObject();
    if (version != null) {
      json.writeNumberField("version", version);
    }
    json.writeEndObject();
    json.writeRaw('\n');
    if (batch.size() >= BATCH_BYTES) {
      flush();
    }
  }

  private void flush() throws IOException {
    json.flush();
    if (batch.size() > 0) {
      out.write(batch);
      batch.reset();
    }
  }

  /** Sends what is left. A record that failed halfway is dropped, with the rest of its batch. */
  @Override
  public void close() throws IOException {
    if (json.getOutputContext().inRoot()) {
      flush();
    }
    json.close();
  }
}
