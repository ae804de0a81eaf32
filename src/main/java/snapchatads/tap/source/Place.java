package snapchatads.tap.source;

import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What a table and its columns are called in SQL.
 *
 * @param schema empty if the name needs none
 * @param spellings for each column that the database spells otherwise than the stream does
 */
record Place(String schema, String table, Map<String, String> spellings) {
  static Place of(String table) {
    return new Place("", table, Map.of());
  }

  String sql(UnaryOperator<String> quote) {
    return (schema.isEmpty() ? "" : quote.apply(schema) + ".") + quote.apply(table);
  }

  String column(String name) {
    return spellings.getOrDefault(name, name);
  }
}
