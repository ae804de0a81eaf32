package snapchatads.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * A cell by RFC 4180, in UTF-8. Null is empty, and empty text is quoted. An apostrophe in front
 * keeps a spreadsheet from running text as a formula; text that already looks guarded gets one
 * more, so that the original can always be had back.
 */
public final class CsvCell {
  private static final String FORMULA_STARTS = "=+-@\t\r\n";

  private CsvCell() {}

  public static byte[] of(@Nullable Object value) {
    if (value == null) {
      return new byte[0];
    }
    String text = ValueText.of(value);
    if (value instanceof String || value instanceof byte[]) {
      text = needsGuard(text) ? "'" + text : text;
      text = needsQuotes(text) ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
    return text.getBytes(UTF_8);
  }

  /** The {@link ValueText} of a cell that is not null. */
  public static String text(byte[] line, int start, int end) {
    String guarded =
        line[start] == '"'
            ? new String(line, start + 1, end - start - 2, UTF_8).replace("\"\"", "\"")
            : new String(line, start, end - start, UTF_8);
    return guarded.startsWith("'") && needsGuard(guarded) ? guarded.substring(1) : guarded;
  }

  private static boolean needsQuotes(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == ',' || c == '"' || c == '\n' || c == '\r') {
        return true;
      }
    }
    return text.isEmpty();
  }

  private static boolean needsGuard(String text) {
    int start = 0;
    while (start < text.length() && text.charAt(start) == '\'') {
      start++;
    }
    return start < text.length() && FORMULA_STARTS.indexOf(text.charAt(start)) >= 0;
  }
}
