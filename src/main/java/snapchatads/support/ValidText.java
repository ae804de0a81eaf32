package snapchatads.support;

/** Text that every output can hold. PostgreSQL refuses U+0000, and UTF-8 half a surrogate pair. */
public final class ValidText {
  private static final int REPLACEMENT = 0xFFFD;

  private ValidText() {}

  /** With U+FFFD for each such character. Text that has none is returned as it is. */
  public static String of(String text) {
    for (int at = 0; at < text.length(); ) {
      int codePoint = text.codePointAt(at);
      if (isInvalid(codePoint)) {
        int[] valid = text.codePoints().map(each -> isInvalid(each) ? REPLACEMENT : each).toArray();
        return new String(valid, 0, valid.length);
      }
      at += Character.charCount(codePoint);
    }
    return text;
  }

  private static boolean isInvalid(int codePoint) {
    return codePoint == 0
        || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE);
  }
}
