package snapchatads.tables.lists;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import snapchatads.json.Json;

/** JSON as text, with every digit kept. */
public final class JsonText {
  private JsonText() {}

  /** The value that the parser stands on, which it passes over. */
  public static String text(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = Json.FACTORY.createGenerator(text)) {
      generator.copyCurrentStructureExact(parser);
    }
    return text.toString();
  }

  /** An object of members that are JSON text already. */
  public static String object(Map<String, String> members) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = Json.FACTORY.createGenerator(text)) {
      generator.writeStartObject();
      for (Map.Entry<String, String> member : members.entrySet()) {
        generator.writeFieldName(member.getKey());
        generator.writeRawValue(member.getValue());
      }
      generator.writeEndObject();
    }
    return text.toString();
  }

  /** The plain fields of the object that the parser stands on, which it passes over. */
  public static Map<String, String> scalars(JsonParser parser) throws IOException {
    Map<String, String> values = new HashMap<>();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (parser.nextToken().isStructStart()) {
        parser.skipChildren();
      } else if (!parser.hasToken(JsonToken.VALUE_NULL)) {
        values.put(name, parser.getText());
      }
    }
    return values;
  }

  /** A parser that stands on the first token. */
  public static JsonParser parser(String json) throws IOException {
    JsonParser parser = Json.FACTORY.createParser(json);
    parser.nextToken();
    return parser;
  }
}
