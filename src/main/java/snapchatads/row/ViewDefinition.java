package snapchatads.row;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A finished view over streams.
 *
 * @param columns the description of each, in order
 * @param select names each stream as a table, with no schema
 * @param needs by stream, the columns that it reads
 */
public record ViewDefinition(
    String name,
    String description,
    Map<String, String> columns,
    String select,
    Map<String, Set<String>> needs) {

  /** Of the views of each name, the first that these tables allow. A table keeps its name. */
  public static List<ViewDefinition> possible(
      List<ViewDefinition> views, Map<String, ? extends Collection<String>> columnsByTable) {
    Map<String, ViewDefinition> chosen = new LinkedHashMap<>();
    for (ViewDefinition view : views) {
      if (columnsByTable.keySet().stream().noneMatch(view.name::equalsIgnoreCase)
          && view.needs.entrySet().stream()
              .allMatch(need -> holds(columnsByTable.get(need.getKey()), need.getValue()))) {
        chosen.putIfAbsent(view.name, view);
      }
    }
    return List.copyOf(chosen.values());
  }

  private static boolean holds(@Nullable Collection<String> columns, Set<String> needed) {
    return columns != null && columns.containsAll(needed);
  }
}
