package snapchatads.config.value;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import snapchatads.json.Json;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;

/** Takes a setting's value apart, whether it came as JSON or as text. */
public final class JsonValues {
  private static final String BLANK = "[\\p{javaWhitespace}\\p{Z}\\p{Cf}]";
  private static final Pattern OUTER_BLANKS =
      Pattern.compile("^" + BLANK + "++|(?<!" + BLANK + ")" + BLANK + "++\\z");

  private JsonValues() {}

  public static boolean isUnset(JsonNode value) {
    return value.isNull() || value.isMissingNode() || (value.isTextual() && text(value).isEmpty());
  }

  /** A scalar without the blanks that pasting adds; a list or object as JSON. */
  public static String text(JsonNode value) {
    return value.isContainerNode()
        ? Json.text(value)
        : OUTER_BLANKS.matcher(value.asText()).replaceAll("");
  }

  static String scalar(JsonNode value) {
    if (value.isContainerNode()) {
      throw new InputException("Give a single value, not a list or an object.");
    }
    return text(value);
  }

  /** The items of a JSON list, or of one written as text. Any other value is a list of one. */
  public static List<JsonNode> items(JsonNode value) {
    boolean json =
        value.isTextual() && (text(value).startsWith("[") || text(value).startsWith("{"));
    JsonNode whole = json ? JsonFiles.parse(text(value)) : value;
    return whole.isArray() ? whole.valueStream().toList() : List.of(whole);
  }

  /** The words of a list, divided by commas, semicolons or blanks where they share an item. */
  public static List<String> words(JsonNode value) {
    List<String> words = new ArrayList<>();
    for (JsonNode item : items(value)) {
      if (item.isContainerNode()) {
        throw new InputException("Give a plain list, as in [\"a\", \"b\"] or \"a, b\".");
      }
      if (!item.isNull()) {
        words.addAll(List.of(text(item).split("[,;\\s\\p{Z}\\p{Cf}]+")));
      }
    }
    words.removeIf(String::isEmpty);
    return words;
  }

  /** An object's values under the known spelling of each key. Any other key is a problem. */
  public static Map<String, JsonNode> fields(
      JsonNode object, List<String> known, Consumer<String> problems) {
    Map<String, String> byFolded = new HashMap<>();
    known.forEach(key -> byFolded.put(NameMatcher.fold(key), key));
    Map<String, JsonNode> fields = new HashMap<>();
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      String name = field.getKey();
      if (isComment(name)) {
        continue;
      }
      String key = byFolded.get(NameMatcher.fold(name));
      if (key == null) {
        String suggestion = NameMatcher.suggest(name, known);
        problems.accept(
            ("Unknown key \"" + NameMatcher.shown(name) + "\".")
                + (suggestion.isEmpty() ? " Use " + NameMatcher.either(known) + "." : suggestion));
      } else if (!fields.computeIfAbsent(key, k -> field.getValue()).equals(field.getValue())) {
        problems.accept(key + " is given twice with different values. Keep one.");
      }
    }
    return fields;
  }

  /** Keys such as "_comment" and "//" are how people write notes in plain JSON. */
  public static boolean isComment(String key) {
    return !key.isEmpty() && "_/#$".indexOf(key.charAt(0)) >= 0;
  }
}
