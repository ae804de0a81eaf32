package snapchatads.cli.output;

import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a mistake in the user's SQL from a failed read, and cuts H2's messages down to size. */
public final class SqlErrorMessages {
  private static final Pattern STATEMENT_AND_CODE =
      Pattern.compile("(; SQL statement:\\R.*)? \\[\\d+-\\d+]\\z", Pattern.DOTALL);
  private static final Pattern SYNTAX_ERROR =
      Pattern.compile(
          "Syntax error in SQL statement \".*?\\[\\*](.*?)\"(?:; expected \"(.*)\")?",
          Pattern.DOTALL);
  private static final int EXCERPT = 60;

  private SqlErrorMessages() {}

  public static boolean isMistake(SQLException error) {
    String state = Objects.requireNonNullElse(error.getSQLState(), "");
    // Bad syntax or names, bad values, a write, and H2's own complaints; 42501 is Snap's refusal.
    return state.matches("(42|22|90)...|25006")
        && !state.equals("42501")
        && !(error.getCause() instanceof OutOfMemoryError);
  }

  public static String shorten(SQLException error) {
    String message = Objects.requireNonNullElse(error.getMessage(), error.toString());
    message = STATEMENT_AND_CODE.matcher(message).replaceFirst("");
    Matcher syntax = SYNTAX_ERROR.matcher(message);
    if (!syntax.matches()) {
      return message;
    }
    String rest = syntax.group(1).replaceAll("(\\\\000[9ad]|\\s)+", " ").strip();
    return "Syntax error at "
        + (rest.isEmpty() ? "the end of the SQL" : '"' + excerpt(rest) + '"')
        + (syntax.group(2) == null ? "." : ": expected " + excerpt(syntax.group(2)) + ".");
  }

  private static String excerpt(String text) {
    return text.length() <= EXCERPT ? text : text.substring(0, EXCERPT) + "…";
  }
}
