package snapchatads.support;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Matches names as people type them, and finds the one that a mistyped name meant. */
public final class NameMatcher {
  private static final int MOST_SUGGESTIONS = 3;
  private static final int LONGEST_SHOWN = 64;

  private NameMatcher() {}

  /** Lower case, without spaces, underscores or hyphens. */
  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT).replace(" ", "").replace("_", "").replace("-", "");
  }

  /** With plain letters, digits and spaces for full-width and non-breaking ones. */
  public static String plain(String text) {
    // Loading Unicode's tables would slow every start.
    return text.matches("\\p{ASCII}*") ? text : Normalizer.normalize(text, Normalizer.Form.NFKC);
  }

  /** The few known names that are most like this one, or none if none is close. */
  public static List<String> nearest(String name, Collection<String> known) {
    String folded = fold(name);
    int reach = Math.max(1, Math.min(folded.length() / 3, 6));
    int best = known.stream().mapToInt(k -> edits(name, k, reach)).min().orElse(0);
    return known.stream()
        .filter(k -> best <= reach ? edits(name, k, reach) == best : overlap(folded, fold(k)))
        .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
        .distinct()
        .limit(MOST_SUGGESTIONS)
        .toList();
  }

  /** A sentence to append to an error: " Did you mean x?", or nothing. */
  public static String suggest(String name, Collection<String> known) {
    return didYouMean(nearest(name, known));
  }

  public static String didYouMean(List<String> names) {
    return names.isEmpty() ? "" : " Did you mean " + either(names) + "?";
  }

  /** Whether the two differ by no more than a slip of the fingers. */
  public static boolean isSlip(String name, String known) {
    int reach = fold(known).length() < 7 ? 1 : 2;
    return edits(name, known, reach) <= reach;
  }

  /** "a, b or c". */
  public static String either(List<String> names) {
    int last = names.size() - 1;
    return last == 0
        ? names.get(0)
        : String.join(", ", names.subList(0, last)) + " or " + names.get(last);
  }

  /** Somebody's name for something, cut and cleaned so that it cannot drive a terminal. */
  public static String shown(String name) {
    String cut = name.length() > LONGEST_SHOWN ? name.substring(0, LONGEST_SHOWN) + "..." : name;
    return ValidText.of(cut).replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?");
  }

  /** How messages name an entity: {@code account Acme (1f0c…)}. */
  public static String label(String kind, @Nullable String name, String id) {
    return name == null ? kind + " " + id : kind + " " + name + " (" + id + ")";
  }

  private static boolean overlap(String a, String b) {
    return Math.min(a.length(), b.length()) >= 4 && (a.contains(b) || b.contains(a));
  }

  /** Anything beyond the reach counts as one more than it. */
  private static int edits(String a, String b, int reach) {
    int edits = new DamerauLevenshteinDistance(reach).apply(fold(a), fold(b));
    return edits < 0 ? reach + 1 : edits;
  }
}
