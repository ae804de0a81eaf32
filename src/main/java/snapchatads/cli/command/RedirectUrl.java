package snapchatads.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import snapchatads.support.InputException;

/** What the user pastes after signing in: the address that Snap redirected to, or just its code. */
final class RedirectUrl {
  private static final String AGAIN = " Run auth again, and paste the whole address.";

  private RedirectUrl() {}

  static String codeIn(String pasted, String expectedState) throws IOException {
    if (pasted.matches("[^\\s?&:]+") && !pasted.startsWith("code=")) {
      return decode(pasted);
    }
    Map<String, String> parameters = parametersOf(pasted);
    if (parameters.containsKey("error")) {
      String reason = parameters.getOrDefault("error_description", parameters.get("error"));
      throw new IOException("Snap did not grant access: " + reason + ". Run auth again.");
    }
    String code = parameters.getOrDefault("code", "");
    if (code.isEmpty()) {
      throw new InputException(
          "That address has no code: it is not the one that Snap redirected to." + AGAIN);
    }
    if (!expectedState.equals(parameters.get("state"))) {
      throw new InputException(
          "That address belongs to another sign-in: its state does not match." + AGAIN);
    }
    return code;
  }

  private static Map<String, String> parametersOf(String address) {
    String query = address.substring(address.indexOf('?') + 1).replaceFirst("[#\"'].*", "");
    Map<String, String> parameters = new HashMap<>();
    for (String pair : query.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        // In a code, a plus sign is itself.
        boolean prose = parts[0].equals("error_description");
        parameters.put(parts[0], decode(prose ? parts[1].replace('+', ' ') : parts[1]));
      }
    }
    return parameters;
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw new InputException("What was pasted is cut off or damaged." + AGAIN);
    }
  }
}
