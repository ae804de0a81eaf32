package snapchatads.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;

/** Builds a tree from a parser's tokens. The parser's nesting limit bounds the recursion. */
public class TreeReader {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  protected final JsonParser parser;

  protected TreeReader(JsonParser parser) {
    this.parser = parser;
  }

  public final JsonNode read() throws IOException {
    return parser.hasCurrentToken() || parser.nextToken() != null ? value() : NODES.missingNode();
  }

  protected JsonNode text(String text) {
    return NODES.textNode(text);
  }

  /** Called when an object gives a key again, with another value. */
  protected void conflict(String key) {}

  private JsonNode value() throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object();
      case START_ARRAY -> array();
      case VALUE_STRING -> text(parser.getText());
      case VALUE_NUMBER_INT -> integer();
      case VALUE_NUMBER_FLOAT -> decimal();
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      case VALUE_NULL -> NODES.nullNode();
      default -> throw new JsonParseException(parser, "Expected a value");
    };
  }

  // Most containers hold one or two values; the default capacities would waste a third of the heap.
  private JsonNode object() throws IOException {
    ObjectNode object = new ObjectNode(NODES, new LinkedHashMap<>(4));
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      JsonNode value = value();
      JsonNode earlier = object.replace(key, value);
      if (earlier != null && !earlier.equals(value)) {
        conflict(key);
      }
    }
    return object;
  }

  private JsonNode array() throws IOException {
    ArrayNode array = new ArrayNode(NODES, new ArrayList<>(2));
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      array.add(value());
    }
    return array;
  }

  private JsonNode integer() throws IOException {
    return switch (parser.getNumberType()) {
      case INT -> NODES.numberNode(parser.getIntValue());
      case LONG -> NODES.numberNode(parser.getLongValue());
      default -> NODES.numberNode(parser.getBigIntegerValue());
    };
  }

  private JsonNode decimal() throws IOException {
    try {
      return DecimalNode.valueOf(parser.getDecimalValue());
    } catch (NumberFormatException e) {
      throw new JsonParseException(parser, "Number out of range");
    }
  }
}
