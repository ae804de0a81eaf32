package snapchatads.demo;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/** Converts between the simulator's streamed replies and JSON trees, keeping decimals exact. */
final class Trees {
  static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private Trees() {}

  static byte[] bytes(Reply.Body body) {
    var out = new ByteArrayOutputStream();
    try {
      body.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  static ObjectNode read(Reply.Body body) {
    try {
      return (ObjectNode) MAPPER.readTree(bytes(body));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Reply edit(Reply reply, Consumer<ObjectNode> change) {
    ObjectNode tree = read(reply.body());
    change.accept(tree);
    return new Reply(reply.status(), reply.headers(), out -> MAPPER.writeValue(out, tree));
  }
}
