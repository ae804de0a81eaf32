package snapchatads.tables;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import snapchatads.tables.AllowedValues.AllowedTexts;
import snapchatads.tables.AllowedValues.AllowedTimes;

/**
 * What a query's conditions say about a table's columns, to save requests. SQL applies all
 * conditions again, so a scan may return too much, never too little.
 */
public record Filters(Map<String, AllowedValues> byColumn) {
  /** The only values that a text column can have, where the query says so. */
  public Optional<Set<String>> texts(String column) {
    return byColumn.get(column) instanceof AllowedTexts texts
        ? Optional.of(texts.values())
        : Optional.empty();
  }

  /** Whether a row with this value can pass the conditions on its column. */
  public boolean allows(String column, String value) {
    return texts(column).map(values -> values.contains(value)).orElse(true);
  }

  public AllowedTimes times(String column) {
    return byColumn.get(column) instanceof AllowedTimes times ? times : AllowedTimes.ALL;
  }

  /** Whether the query asks for this id, in any column. */
  public boolean names(String id) {
    return byColumn.values().stream()
        .anyMatch(allowed -> allowed instanceof AllowedTexts texts && texts.values().contains(id));
  }
}
