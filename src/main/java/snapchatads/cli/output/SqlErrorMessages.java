package snapchatads.cli.output;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import snapchatads.support.NameMatcher;

/** Tells a mistake in the user's SQL from a failed read, and cuts H2's messages down to size. */
public final class SqlErrorMessages {
  private static final Pattern STATEMENT_AND_CODE =
      Pattern.compile("(; SQL statement:\\R.*)? \\[\\d+-\\d+]\\z", Pattern.DOTALL);
  private static final Pattern SYNTAX_ERROR =
      Pattern.compile(
          "Syntax error in SQL statement \".*?\\[\\*](.*?)\"(?:; expected \"(.*)\")?",
          Pattern.DOTALL);
  private static final Pattern UNKNOWN_NAME = Pattern.compile("(Table|Column) \"(.*?)\" not found");
  private static final int EXCERPT = 60;

  private SqlErrorMessages() {}

  public static boolean isMistake(SQLException error) {
    String state = Objects.requireNonNullElse(error.getSQLState(), "");
    // Bad syntax or names, bad values, a write, and H2's own complaints; 42501 is Snap's refusal.
    return state.matches("(42|22|90)...|25006") && !state.equals("42501");
  }

  /** The short message, with the next step for a name that does not exist. */
  public static String explain(SQLException mistake, Connection connection) throws SQLException {
    String message = shorten(mistake);
    Matcher unknown = UNKNOWN_NAME.matcher(message);
    if (!unknown.lookingAt()) {
      return message;
    }
    boolean table = unknown.group(1).equals("Table");
    DatabaseMetaData database = connection.getMetaData();
    Set<String> known = new HashSet<>();
    try (ResultSet names =
        table
            ? database.getTables(null, null, "%", null)
            : database.getColumns(null, null, "%", "%")) {
      while (names.next()) {
        known.add(names.getString(table ? "TABLE_NAME" : "COLUMN_NAME"));
      }
    }
    String name = unknown.group(2).substring(unknown.group(2).lastIndexOf('.') + 1);
    String hint = known.contains(name) ? "" : NameMatcher.suggest(name, known);
    return unknown.group()
        + "."
        + (hint.isEmpty() ? " --discover lists the tables and their columns." : hint);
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
