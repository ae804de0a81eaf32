package snapchatads.tables.lists;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import snapchatads.support.Secrets;

/** Takes the passwords out of an entity as it arrives, before it is stored anywhere. */
final class PasswordScrubber {
  private static final String MASK = "***";

  // Up to the last @, since people leave / and @ unescaped. A port with an @ behind it goes too.
  private static final Pattern AFTER_USER = Pattern.compile("(?s)^((?:[^:/]*+://)?+[^:/]*+):.*@");
  private static final Pattern IN_QUERY =
      Pattern.compile("(?i)([?&;][\\w-]*(?:password|passwd|pass|pwd)=)[^&#]*");

  private PasswordScrubber() {}

  /** Copies the parser's object without its password fields, and with its URLs masked. */
  static void copyWithout(JsonParser entity, JsonGenerator generator) throws IOException {
    String json = JsonText.text(entity);
    Secrets passwords = passwordsIn(json);
    try (JsonParser parser = JsonText.parser(json)) {
      for (JsonToken token = parser.currentToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.FIELD_NAME && isPassword(parser.currentName())) {
          parser.nextToken();
          parser.skipChildren();
        } else if (token == JsonToken.VALUE_STRING && isUrl(parser)) {
          generator.writeString(masked(parser.getText(), passwords));
        } else {
          generator.copyCurrentEventExact(parser);
        }
      }
    }
  }

  private static Secrets passwordsIn(String json) throws IOException {
    Secrets passwords = new Secrets();
    try (JsonParser parser = JsonText.parser(json)) {
      while (parser.nextToken() != null) {
        if (parser.currentToken().isScalarValue() && isPassword(parser.currentName())) {
          passwords.add(parser.getValueAsString(""));
        }
      }
    }
    return passwords;
  }

  private static boolean isPassword(@Nullable String field) {
    return field != null && field.toLowerCase(Locale.ROOT).endsWith("password");
  }

  private static boolean isUrl(JsonParser parser) throws IOException {
    return "url".equals(parser.currentName()) || parser.getText().contains("://");
  }

  private static String masked(String url, Secrets passwords) {
    String masked = AFTER_USER.matcher(url).replaceFirst("$1:" + MASK + "@");
    return passwords.mask(IN_QUERY.matcher(masked).replaceAll("$1" + MASK));
  }
}
