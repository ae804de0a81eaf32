package snapchatads.demo.samples;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import snapchatads.demo.http.JsonFields;

/**
 * The fields of a sample, as one or more JSON objects in a row, with light quoting. In a string,
 * {@code $name} up to the string's end is a reference. Of two fields with one name, the first
 * counts.
 */
public record Template(String text) {
  public JsonFields fields() {
    return fields(name -> "$" + name, Set.of());
  }

  JsonFields fields(UnaryOperator<String> references, Set<String> leftOut) {
    return json -> {
      var done = new HashSet<>(leftOut);
      try (JsonParser parser = JsonFields.JSON.createParser(text)) {
        while (parser.nextToken() != null) {
          for (String name; (name = parser.nextFieldName()) != null; ) {
            parser.nextToken();
            if (done.add(name)) {
              json.writeFieldName(name);
              copyValue(parser, json, references);
            } else {
              parser.skipChildren();
            }
          }
        }
      }
    };
  }

  private static void copyValue(
      JsonParser parser, JsonGenerator json, UnaryOperator<String> references) throws IOException {
    int depth = 0;
    do {
      JsonToken token = depth == 0 ? parser.currentToken() : parser.nextToken();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      String text = token == JsonToken.VALUE_STRING ? parser.getText() : "";
      int mark = text.indexOf('$');
      if (mark >= 0) {
        json.writeString(text.substring(0, mark) + references.apply(text.substring(mark + 1)));
      } else {
        json.copyCurrentEventExact(parser);
      }
    } while (depth > 0);
  }
}
