package snapchatads.cli.query;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import snapchatads.cli.output.SqlErrorMessages;
import snapchatads.driver.schema.TableRegistry;
import snapchatads.support.NameMatcher;

/** Says what to write in place of SQL that H2 has refused. */
public final class SqlAdvice {
  private static final Pattern UNKNOWN_NAME = Pattern.compile("(Table|Column) \"(.*?)\" not found");
  private static final Pattern INTERVAL =
      Pattern.compile(
          "(?i)\\bINTERVAL\\s+'?(\\d+)\\s*(year|month|week|day|hour|minute|second)s?\\b");
  private static final Pattern RESERVED_NAME =
      Pattern.compile("Syntax error at \"([a-zA-Z_]+).*: expected identifier");
  private static final int MOST_TABLES_NAMED = 3;

  /** What people look for in a stats table, and find under another name or not at all. */
  private static final Map<String, String> ELSEWHERE =
      Map.of(
          "granularity",
              "Each has its own table, such as ad_stats_daily, ad_stats_hourly or ad_stats_lifetime.",
          "clicks", "Snap calls them swipes.",
          "reach", "Snap calls it uniques.",
          "cost", "Use spend_amount.",
          "cpm", "Write 1000 * SUM(spend_amount) / NULLIF(SUM(impressions), 0).",
          "cpc", "Write SUM(spend_amount) / NULLIF(SUM(swipes), 0).",
          "ctr", "Write 1.0 * SUM(swipes) / NULLIF(SUM(impressions), 0).",
          "roas", "Write SUM(conversion_purchases_value_amount) / NULLIF(SUM(spend_amount), 0).");

  private SqlAdvice() {}

  /** The short message, with the next step where one is known. */
  public static String explain(SQLException mistake, String sql, Connection connection)
      throws SQLException {
    String message = SqlErrorMessages.shorten(mistake);
    Matcher unknown = UNKNOWN_NAME.matcher(message);
    if (unknown.lookingAt()) {
      String name = unknown.group(2).substring(unknown.group(2).lastIndexOf('.') + 1);
      Map<String, Set<String>> columns = columnsByTable(connection);
      String advice =
          unknown.group(1).equals("Table")
              ? orElse(NameMatcher.suggest(name, columns.keySet()), "SHOW TABLES lists them.")
              : onColumn(name, sql, columns);
      return unknown.group() + ". " + advice;
    }
    Matcher interval = INTERVAL.matcher(sql);
    Matcher reserved = RESERVED_NAME.matcher(message);
    if (interval.find() && (message.startsWith("Syntax") || message.contains("INTERVAL"))) {
      String unit = interval.group(2).toUpperCase(Locale.ROOT);
      String form = unit.equals("WEEK") ? "%s * INTERVAL '7' DAY" : "INTERVAL '%s' " + unit;
      return message.replaceFirst("\\.?$", ".")
          + " Write "
          + form.replace("%s", interval.group(1))
          + ".";
    } else if (message.startsWith("Column index")) {
      return message + ". Leave constants out of GROUP BY, where a number stands for a column.";
    } else if (reserved.lookingAt()) {
      return message + " If that word is a name, quote it: \"" + reserved.group(1) + "\".";
    }
    return message;
  }

  private static String onColumn(String name, String sql, Map<String, Set<String>> columns) {
    Set<String> words = Set.copyOf(List.of(sql.toLowerCase(Locale.ROOT).split("\\W+", -1)));
    Set<String> inQuery =
        columns.keySet().stream()
            .filter(table -> words.contains(table.toLowerCase(Locale.ROOT)))
            .flatMap(table -> columns.getOrDefault(table, Set.of()).stream())
            .collect(Collectors.toSet());
    List<String> holders =
        columns.keySet().stream()
            .filter(table -> !table.startsWith("sys_"))
            .filter(
                table ->
                    TableRegistry.CDATA_NAMES.values().stream().noneMatch(table::equalsIgnoreCase))
            .filter(table -> columns.getOrDefault(table, Set.of()).contains(name))
            .sorted((a, b) -> a.length() - b.length())
            .limit(MOST_TABLES_NAMED)
            .toList();
    String lower = name.toLowerCase(Locale.ROOT);
    if (inQuery.stream().anyMatch(name::equalsIgnoreCase)) {
      return "A table of the query has it. Check the alias before it, and what subqueries select.";
    } else if (inQuery.contains("spend_amount") && ELSEWHERE.containsKey(lower)) {
      return ELSEWHERE.get(lower);
    } else if (!holders.isEmpty()) {
      return "Look in a table such as " + NameMatcher.either(holders) + ".";
    } else if (inQuery.contains("spend_amount") && TableRegistry.isMetric(lower)) {
      return "Snap has this metric. Add it to extra_metrics in the config.";
    }
    return orElse(
        NameMatcher.suggest(name, inQuery),
        "DESCRIBE lists a table's columns, and text goes in single quotes.");
  }

  private static Map<String, Set<String>> columnsByTable(Connection connection)
      throws SQLException {
    Map<String, Set<String>> columns = new TreeMap<>();
    try (ResultSet rows = connection.getMetaData().getColumns(null, null, "%", "%")) {
      while (rows.next()) {
        columns
            .computeIfAbsent(
                rows.getString("TABLE_NAME"), table -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER))
            .add(rows.getString("COLUMN_NAME"));
      }
    }
    return columns;
  }

  private static String orElse(String suggestion, String otherwise) {
    return suggestion.isEmpty() ? otherwise : suggestion.strip();
  }
}
