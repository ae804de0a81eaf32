package snapchatads.api.error;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a reply says beside its data: Snap's words about an error, or the fields of a token. */
public final class ReplyFields {
  private static final List<String> MESSAGES =
      List.of(
          "debug_message",
          "display_message",
          "sub_request_error_reason",
          "error",
          "error_description",
          "message");
  private static final Set<String> OTHERS =
      Set.of("request_id", "error_code", "access_token", "refresh_token", "expires_in");
  private static final int MOST_CHARACTERS = 65_536;

  private final Map<String, String> values = new HashMap<>();

  /** Reads a whole reply. Going up to its end keeps the connection for the next request. */
  public void readAll(JsonParser parser) throws IOException {
    if (parser.nextToken() == JsonToken.START_OBJECT) {
      readFields(parser);
      parser.nextToken();
    }
  }

  /** Reads the rest of the object that the parser has entered. */
  public void readFields(JsonParser parser) throws IOException {
    for (String name; (name = parser.nextFieldName()) != null; ) {
      parser.nextToken();
      take(name, parser);
    }
  }

  /** Keeps the value that the parser stands on if it is a remark, and skips it otherwise. */
  public void take(String name, JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      parser.skipChildren();
    } else if (token != JsonToken.VALUE_NULL
        && (OTHERS.contains(name) || MESSAGES.contains(name))
        && parser.getTextLength() <= MOST_CHARACTERS) {
      values.putIfAbsent(name, parser.getText().strip());
    }
  }

  /** Empty if the reply has no such field. */
  public String get(String name) {
    return values.getOrDefault(name, "");
  }

  /** Whether the code of the reply, or of one of its items, matches. */
  public boolean mentions(String codePattern) {
    return (get("error_code") + " " + get("sub_request_error_reason"))
        .matches("(?is).*\\b(" + codePattern + ")\\b.*");
  }

  /** Snap's code and messages. */
  public String words() {
    Set<String> words = new LinkedHashSet<>(List.of(get("error_code")));
    MESSAGES.forEach(name -> words.add(get(name)));
    words.remove("");
    return String.join("; ", words);
  }

  /** Snap's words and request_id, to follow the cause in a message. */
  public String quoted() {
    String id = get("request_id");
    return (words().isEmpty() ? "" : ": " + words())
        + (id.isEmpty() ? "" : " (request_id " + id + ")");
  }
}
