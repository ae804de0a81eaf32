package snapchatads.row;

/**
 * Keeps a spreadsheet from running text as a formula, by an apostrophe in front. Text that already
 * looks guarded gets one more, so that the original can always be had back.
 */
public final class FormulaGuard {
  private static final String FORMULA_STARTS = "=+-@\t\r\n";

  private FormulaGuard() {}

  public static String add(String text) {
    return needsGuard(text) ? "'" + text : text;
  }

  public static String remove(String guarded) {
    return needsGuard(guarded) ? guarded.substring(1) : guarded;
  }

  private static boolean needsGuard(String text) {
    int start = 0;
    while (start < text.length() && text.charAt(start) == '\'') {
      start++;
    }
    return start < text.length() && FORMULA_STARTS.indexOf(text.charAt(start)) >= 0;
  }
}
