package snapchatads.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/**
 * Reads and writes JSON trees with exact numbers, and without an ObjectMapper, whose creation would
 * dominate start-up. {@code JsonNode.toString()} creates one, so use {@link #text} instead.
 */
public final class Json {
  /** Strict JSON, with Jackson's default limits. */
  public static final JsonFactory FACTORY = new JsonFactory();

  private Json() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static ArrayNode array() {
    return JsonNodeFactory.instance.arrayNode();
  }

  /**
   * Reads the value on whose first token the parser stands (a new parser's first value), and leaves
   * the parser on its last token. Empty input gives a MissingNode. Of a repeated key, the last
   * value counts.
   */
  public static JsonNode read(JsonParser parser) throws IOException {
    return new TreeReader(parser).read();
  }

  public static void write(JsonNode node, JsonGenerator out) throws IOException {
    try (JsonParser tokens = node.traverse()) {
      tokens.nextToken();
      out.copyCurrentStructureExact(tokens);
    }
  }

  /** On one line. */
  public static String text(JsonNode node) {
    return text(node, false);
  }

  /** Indented by two spaces, with no line break at the end. */
  public static String pretty(JsonNode node) {
    return text(node, true);
  }

  /** As {@link #pretty}, with a line break at the end. The stream stays open. */
  public static void writePretty(JsonNode node, OutputStream out) throws IOException {
    JsonGenerator json = FACTORY.createGenerator(out).setPrettyPrinter(indentation());
    write(node, json);
    json.writeRaw('\n');
    json.flush();
  }

  private static String text(JsonNode node, boolean indented) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      if (indented) {
        out.setPrettyPrinter(indentation());
      }
      write(node, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static DefaultPrettyPrinter indentation() {
    DefaultIndenter lines = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    return new DefaultPrettyPrinter(separators).withObjectIndenter(lines).withArrayIndenter(lines);
  }
}
