package snapchatads.views;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import snapchatads.row.ViewDefinition;

/**
 * The columns of a view in the making. Its SQL writes each column of a stream as {@code
 * stream.column}, which is how the view's needs are known. A derived table's alias is one letter.
 */
final class ViewSelect {
  static final String AMOUNT = "DECIMAL(38, 6)";

  private static final Pattern TEXT_OR_COLUMN = Pattern.compile("'[^']*'|\\b([a-z_]{2,})\\.(\\w+)");

  private final Map<String, String> descriptions = new LinkedHashMap<>();
  private final List<String> items = new ArrayList<>();
  private final List<String> groups = new ArrayList<>();

  /** A column that says what a row is about, and by which a grouped view groups. */
  ViewSelect label(String name, String sql, String description) {
    groups.add(sql);
    return value(name, sql, description);
  }

  ViewSelect value(String name, String sql, String description) {
    descriptions.put(name, description);
    items.add(sql + " AS " + name);
    return this;
  }

  String groupBy() {
    return "\nGROUP BY " + String.join(", ", groups);
  }

  ViewDefinition define(String name, String description, String from) {
    String select = "SELECT\n  " + String.join(",\n  ", items) + "\nFROM " + from;
    Map<String, Set<String>> needs = new TreeMap<>();
    for (Matcher found = TEXT_OR_COLUMN.matcher(select); found.find(); ) {
      if (found.group(1) != null) {
        needs.computeIfAbsent(found.group(1), stream -> new TreeSet<>()).add(found.group(2));
      }
    }
    return new ViewDefinition(name, description, descriptions, select, needs);
  }

  /** Millionths in currency units. DuckDB would divide in floating point. */
  static String amount(String micros) {
    return "CAST(%s * 0.000001 AS %s)".formatted(micros, AMOUNT);
  }

  /**
   * A quotient cut off after four places, or null for a divisor of zero. Only whole quotients are
   * taken, since those survive DuckDB's floating point, and each database's own scale.
   */
  static String ratio(String dividend, String divisor) {
    return "CAST((%1$s - MOD(%1$s, %2$s)) / %2$s AS BIGINT) * 0.0001"
        .formatted(
            "CAST((%s) * 10000 AS %s)".formatted(dividend, AMOUNT),
            "CAST(NULLIF(%s, 0) AS %s)".formatted(divisor, AMOUNT));
  }
}
