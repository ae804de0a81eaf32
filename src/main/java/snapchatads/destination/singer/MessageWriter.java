package snapchatads.destination.singer;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.DestinationException;
import snapchatads.destination.StreamSchema;
import snapchatads.json.Json;
import snapchatads.row.StreamColumn;
import snapchatads.singer.JsonSchemas;

/** Writes Singer messages as whole lines, from any number of threads. */
final class MessageWriter {

  private final OutputStream out;
  private @Nullable IOException failure;

  MessageWriter(OutputStream out) {
    this.out = out;
  }

  void schema(StreamSchema stream) {
    ObjectNode message = message("SCHEMA").put("stream", stream.name());
    message.set("schema", JsonSchemas.of(stream.columns(), stream.keys()));
    stream.keys().stream().map(StreamColumn::name).forEach(message.putArray("key_properties")::add);
    if (stream.bookmark() != null) {
      message.putArray("bookmark_properties").add(stream.bookmark().name());
    }
    write(message);
  }

  void activateVersion(String stream, long version) {
    write(message("ACTIVATE_VERSION").put("stream", stream).put("version", version));
  }

  void state(JsonNode value) {
    write(message("STATE").set("value", value));
  }

  private static ObjectNode message(String type) {
    return Json.object().put("type", type);
  }

  private void write(JsonNode message) {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try (JsonGenerator json = Json.FACTORY.createGenerator(line)) {
      Json.write(message, json);
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    write(line);
  }

  /** After one failed write all others fail too: a STATE must never follow lost records. */
  synchronized void write(ByteArrayOutputStream lines) {
    try {
      if (failure != null) {
        throw failure;
      }
      lines.writeTo(out);
      out.flush();
    } catch (IOException e) {
      failure = e;
      throw new DestinationException(
          "Cannot write to stdout: " + e.getMessage() + ". Look at the target's own errors.", e);
    }
  }
}
