package snapchatads.api.error;

import java.util.regex.Pattern;
import snapchatads.support.Secrets;

/** Makes a server's words fit for a log or a terminal: one short line without secrets. */
public final class SafeText {
  private static final int HEAD = 400;
  // The request_id comes last.
  private static final int TAIL = 120;
  private static final Pattern BLANKS = Pattern.compile("[\\s\\p{Z}]+");
  private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}]");

  private SafeText() {}

  public static String of(String text, Secrets secrets) {
    String line = BLANKS.matcher(secrets.mask(text)).replaceAll(" ");
    // Removing a control character may join the halves of a secret; cutting would hide one.
    String safe = secrets.mask(CONTROLS.matcher(line).replaceAll(""));
    if (safe.codePointCount(0, safe.length()) <= HEAD + TAIL) {
      return safe;
    }
    return safe.substring(0, safe.offsetByCodePoints(0, HEAD))
        + " ... "
        + safe.substring(safe.offsetByCodePoints(safe.length(), -TAIL));
  }
}
