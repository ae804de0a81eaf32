package snapchatads.destination.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import snapchatads.json.Json;
import snapchatads.support.ValidText;

/** Names, text and JSON in the form in which PostgreSQL can hold them. */
final class PostgresText {
  private static final int LONGEST_NAME_BYTES = 63;
  private static final int MOST_DIGITS_BEFORE_POINT = 131_072;
  private static final int MOST_DIGITS_AFTER_POINT = 16_383;
  private static final Set<String> TAKEN_NAMES =
      Set.of("", "tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

  private PostgresText() {}

  /** The name itself if it can be one. Otherwise its start and a hash, so that no two collide. */
  static String name(String wanted) {
    String name = ValidText.of(wanted);
    if (name.equals(wanted) && fits(name) && !TAKEN_NAMES.contains(name)) {
      return name;
    }
    String hash = "_" + UUID.nameUUIDFromBytes(wanted.getBytes(UTF_8)).toString().substring(0, 8);
    while (!fits(name + hash)) {
      name = name.substring(0, name.offsetByCodePoints(name.length(), -1));
    }
    return name + hash;
  }

  private static boolean fits(String name) {
    return name.getBytes(UTF_8).length <= LONGEST_NAME_BYTES;
  }

  static String quoted(String wanted) {
    return '"' + name(wanted).replace("\"", "\"\"") + '"';
  }

  /** A list for SQL, with each name behind a prefix such as {@code t.}. */
  static String quoted(String prefix, Collection<String> names) {
    return names.stream().map(name -> prefix + quoted(name)).collect(Collectors.joining(", "));
  }

  /** For the statements that take no parameters. */
  static String literal(String text) {
    return "E'" + ValidText.of(text).replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** What is not one JSON value that jsonb takes becomes a JSON string of the whole text. */
  static String jsonb(String text) {
    StringWriter clean = new StringWriter(text.length());
    try (JsonParser in = Json.FACTORY.createParser(text);
        JsonGenerator out = Json.FACTORY.createGenerator(clean)) {
      if (copyValue(in, out) && in.nextToken() == null) {
        out.flush();
        return clean.toString();
      }
    } catch (IOException | NumberFormatException e) {
      // Falls through to the string.
    }
    return Json.text(TextNode.valueOf(ValidText.of(text)));
  }

  private static boolean copyValue(JsonParser in, JsonGenerator out) throws IOException {
    do {
      JsonToken token = in.nextToken();
      if (token == null || (token.isNumeric() && !fitsNumeric(in.getDecimalValue()))) {
        return false;
      }
      switch (token) {
        case FIELD_NAME -> out.writeFieldName(ValidText.of(in.getText()));
        case VALUE_STRING -> out.writeString(ValidText.of(in.getText()));
        default -> out.copyCurrentEventExact(in);
      }
    } while (!in.getParsingContext().inRoot());
    return true;
  }

  private static boolean fitsNumeric(BigDecimal number) {
    return number.scale() <= MOST_DIGITS_AFTER_POINT
        && (long) number.precision() - number.scale() <= MOST_DIGITS_BEFORE_POINT;
  }
}
