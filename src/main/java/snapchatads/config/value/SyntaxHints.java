package snapchatads.config.value;

import java.util.List;
import java.util.regex.Pattern;

/** Says what to do about a JSON syntax error. Jackson's own words quote the text around it. */
final class SyntaxHints {
  private record Hint(String symptom, String advice) {}

  private static final List<Hint> HINTS =
      List.of(
          new Hint(
              "code (8216|8217|8220|8221|8222|226)\\b|token '[\u2018-\u201e\u00e2]",
              "Replace curly quotes with straight ones (\")."),
          new Hint(
              "code (160|194)\\b|token '[\u00a0\u00c2]",
              "Replace non-breaking spaces with plain ones."),
          new Hint(
              "character escape",
              "Write each backslash twice, or use / in a Windows path (C:/drivers/x.jar)."),
          new Hint("code 96\\b", "Remove the backticks that came with the pasted text."),
          new Hint("Non-standard token", "JSON has no NaN or Infinity; write a number or null."),
          new Hint("end-of-input", "It ends early: it was cut off, or lacks a closing \" ] or }."),
          new Hint("Invalid UTF-8", "Save it as UTF-8, with straight quotes (\")."),
          new Hint(
              "Illegal unquoted character",
              "A closing quote is missing, or a value holds a line break or tab."),
          new Hint("expecting comma", "A comma is missing, or a value lacks its quotes."),
          new Hint("to start field name", "Put each key in double quotes."),
          new Hint("expecting a colon", "A colon must follow each key."),
          new Hint("close marker", "The brackets do not match."),
          new Hint(
              "Unrecognized token|numeric value|Leading zeroes|out of range",
              "Put text, dates and ids in double quotes; write true, false and null in lower"
                  + " case."));

  private SyntaxHints() {}

  /** A sentence to append, or nothing. */
  static String of(String jacksonMessage) {
    return HINTS.stream()
        .filter(hint -> Pattern.compile(hint.symptom()).matcher(jacksonMessage).find())
        .map(hint -> " " + hint.advice())
        .findFirst()
        .orElse("");
  }
}
