package snapchatads.testkit.snap;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import snapchatads.demo.http.SimReply;

/** Converts between the simulator's streamed replies and JSON trees, keeping decimals exact. */
public final class ReplyTrees {
  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private ReplyTrees() {}

  static byte[] bytes(SimReply.BodyWriter body) {
    var out = new ByteArrayOutputStream();
    try {
      body.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  static ObjectNode read(SimReply.BodyWriter body) {
    try {
      return (ObjectNode) MAPPER.readTree(bytes(body));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The list in a reply's envelope. */
  static ArrayNode items(ObjectNode body) {
    return (ArrayNode)
        body.valueStream().filter(JsonNode::isArray).findFirst().orElseGet(body::arrayNode);
  }

  /** Every object in a tree that has a field, at any depth. */
  static List<ObjectNode> holders(JsonNode tree, String field) {
    var found = new ArrayList<ObjectNode>();
    if (tree.isObject() && tree.has(field)) {
      found.add((ObjectNode) tree);
    }
    tree.forEach(child -> found.addAll(holders(child, field)));
    return found;
  }

  /** Sets the next link where the reply has its paging, or else at the top. */
  static void link(ObjectNode body, String url) {
    Objects.requireNonNullElse(body.findParent("paging"), body)
        .putObject("paging")
        .put("next_link", url);
  }

  static SimReply edit(SimReply reply, Consumer<ObjectNode> change) {
    ObjectNode tree = read(reply.body());
    change.accept(tree);
    return new SimReply(reply.status(), reply.headers(), out -> MAPPER.writeValue(out, tree));
  }
}
