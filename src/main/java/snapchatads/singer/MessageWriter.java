package snapchatads.singer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.json.Json;

/** Writes Singer messages as whole lines, from any number of threads. */
public final class MessageWriter {
  static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .build();

  private final OutputStream out;
  private @Nullable IOException failure;

  public MessageWriter(OutputStream out) {
    this.out = out;
  }

  /** Writes a String, Long, BigDecimal, Boolean or null. */
  public static void writeValue(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof Long whole) {
      json.writeNumber(whole.longValue());
    } else if (value == null) {
      json.writeNull();
    } else if (value instanceof String text) {
      json.writeString(text);
    } else if (value instanceof BigDecimal decimal) {
      json.writeNumber(decimal);
    } else {
      json.writeBoolean((Boolean) value);
    }
  }

  public void schema(String stream, JsonNode schema, List<String> keys, List<String> bookmarks)
      throws IOException {
    ObjectNode message = message("SCHEMA").put("stream", stream).set("schema", schema);
    keys.forEach(message.putArray("key_properties")::add);
    if (!bookmarks.isEmpty()) {
      bookmarks.forEach(message.putArray("bookmark_properties")::add);
    }
    write(message);
  }

  /** A writer for one thread's records of a stream. */
  public RecordWriter records(String stream, List<String> columns, @Nullable Long version)
      throws IOException {
    return new RecordWriter(this, stream, columns, version);
  }

  public void activateVersion(String stream, long version) throws IOException {
    write(message("ACTIVATE_VERSION").put("stream", stream).put("version", version));
  }

  public void state(JsonNode value) throws IOException {
    write(message("STATE").set("value", value));
  }

  private static ObjectNode message(String type) {
    return JsonNodeFactory.instance.objectNode().put("type", type);
  }

  private void write(JsonNode message) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(line)) {
      Json.write(message, json);
      json.writeRaw('\n');
    }
    write(line);
  }

  /** After one failed write all others fail too: a STATE must never follow lost records. */
  synchronized void write(ByteArrayOutputStream lines) throws IOException {
    if (failure != null) {
      // A new exception, since try-with-resources cannot add one to itself.
      throw new IOException(failure.getMessage(), failure);
    }
    try {
      lines.writeTo(out);
      out.flush();
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }
}
