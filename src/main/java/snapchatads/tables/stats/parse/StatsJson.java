package snapchatads.tables.stats.parse;

import static com.fasterxml.jackson.core.JsonToken.END_ARRAY;
import static com.fasterxml.jackson.core.JsonToken.START_OBJECT;
import static com.fasterxml.jackson.core.JsonToken.VALUE_NULL;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.support.ValidText;

/** Steps through the JSON of a stats reply, refusing what is out of place. */
final class StatsJson {
  private static final int MOST_CHARACTERS_IN_NAME = 500;

  private StatsJson() {}

  static SnapException senseless(String what) {
    return new SnapException(SnapException.ErrorKind.FAILED, "Snap's stats reply holds " + what);
  }

  /** The id or dimension value that the parser stands on. */
  static String name(JsonParser parser, String key) throws IOException, SnapException {
    if (parser.currentToken().isStructStart()) {
      throw senseless("an object or array for " + key);
    }
    if (parser.getTextLength() > MOST_CHARACTERS_IN_NAME) {
      throw senseless("more than " + MOST_CHARACTERS_IN_NAME + " characters for " + key);
    }
    return ValidText.of(parser.getText());
  }

  /** Passes over a value, and says whether it held anything. */
  static boolean skip(JsonParser parser) throws IOException {
    boolean holdsAnything = !parser.currentToken().isStructStart();
    if (!holdsAnything) {
      while (!parser.nextToken().isStructEnd()) {
        holdsAnything = true;
        parser.skipChildren();
      }
    }
    return holdsAnything;
  }

  /** Moves to the next value that is not null, and gives its key. Null at the object's end. */
  static @Nullable String nextField(JsonParser parser) throws IOException {
    String key = parser.nextFieldName();
    while (key != null && parser.nextToken() == VALUE_NULL) {
      key = parser.nextFieldName();
    }
    return key;
  }

  static boolean nextObject(JsonParser parser) throws IOException, SnapException {
    if (parser.nextToken() == END_ARRAY) {
      return false;
    }
    expect(parser, START_OBJECT);
    return true;
  }

  static void expect(JsonParser parser, JsonToken token) throws IOException, SnapException {
    if (parser.currentToken() != token) {
      throw senseless(parser.getText() + " at " + parser.getParsingContext().pathAsPointer());
    }
  }
}
