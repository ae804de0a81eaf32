package snapchatads.config.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;

/**
 * A JDBC URL in CData's grammar: a prefix, then {@code Name=Value} pairs divided by semicolons. A
 * value may stand in single or double quotes, inside which that quote is doubled.
 */
public record ConnectionString(List<Pair> pairs) {
  private static final int MOST_CHARACTERS = 1_000_000;
  private static final Pattern PREFIX = Pattern.compile("(?i)\\s*jdbc:(?:cdata:)?(\\w+):");
  private static final Pattern GAP = Pattern.compile("[;\\s]*+");
  private static final Pattern NAME = Pattern.compile("([A-Za-z][\\w .-]*+)\\s*+=\\s*+");
  private static final Pattern VALUE =
      Pattern.compile(
          "(?:'((?:[^']++|'')*+)'|\"((?:[^\"]++|\"\")*+)\"|(?!['\"])([^;]*+))\\s*+(?:;|\\z)");

  public record Pair(String name, String value) {}

  public static boolean isSnapchatAds(String url) {
    Matcher prefix = PREFIX.matcher(url);
    return prefix.lookingAt() && prefix.group(1).equalsIgnoreCase("snapchatads");
  }

  public static ConnectionString parse(String url) {
    if (url.length() > MOST_CHARACTERS) {
      throw new InputException("The connection string is past the limit of a million characters.");
    }
    List<Pair> pairs = new ArrayList<>();
    int at = expect(PREFIX, url, 0, "It must start with jdbc:snapchatads:").end();
    while ((at = expect(GAP, url, at, "").end()) < url.length()) {
      Matcher name =
          expect(NAME, url, at, "Write Name=Value, and put a value that holds ; in single quotes.");
      Matcher value =
          expect(VALUE, url, name.end(), "End a quoted value with its quote and a semicolon.");
      pairs.add(new Pair(name.group(1).strip(), unquoted(value)));
      at = value.end();
    }
    return new ConnectionString(List.copyOf(pairs));
  }

  /** The last value that is not empty under this name, whatever its case and spaces. */
  public Optional<String> get(String name) {
    return pairs.stream()
        .filter(pair -> NameMatcher.fold(pair.name()).equals(NameMatcher.fold(name)))
        .map(Pair::value)
        .filter(value -> !value.isEmpty())
        .reduce((earlier, later) -> later);
  }

  // Errors give only a position: what looks like a name may be the tail of a secret.
  private static Matcher expect(Pattern part, String url, int at, String advice) {
    Matcher matcher = part.matcher(url).region(at, url.length());
    if (!matcher.lookingAt()) {
      throw new InputException(
          "The connection string is malformed at character " + (at + 1) + ". " + advice);
    }
    return matcher;
  }

  private static String unquoted(Matcher value) {
    if (value.group(1) != null) {
      return value.group(1).replace("''", "'");
    }
    return value.group(2) != null ? value.group(2).replace("\"\"", "\"") : value.group(3).strip();
  }
}
