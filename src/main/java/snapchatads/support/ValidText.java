package snapchatads.support;

/** Text that every output can hold. PostgreSQL refuses U+0000, and UTF-8 half a surrogate pair. */
public final class ValidText {
  private static final int REPLACEMENT = 0xFFFD;

  private ValidText() {}

  /** With U+FFFD for each such character. Most text is only looked at, and not copied. */
  public static String of(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (isInvalidAlone(text.charAt(i))) {
        int[] valid = text.codePoints().map(c -> isInvalidAlone(c) ? REPLACEMENT : c).toArray();
        return new String(valid, 0, valid.length);
      }
    }
    return text;
  }

  private static boolean isInvalidAlone(int c) {
    return c == 0 || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE);
  }
}
