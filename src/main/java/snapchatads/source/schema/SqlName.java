package snapchatads.source.schema;

import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What a table and its columns are called in SQL.
 *
 * @param schema empty if the name needs none
 * @param spellings for each column that the database spells otherwise than the stream does
 */
public record SqlName(String schema, String table, Map<String, String> spellings) {
  public static SqlName of(String table) {
    return new SqlName("", table, Map.of());
  }

  public String sql(UnaryOperator<String> quote) {
    return (schema.isEmpty() ? "" : quote.apply(schema) + ".") + quote.apply(table);
  }

  public String column(String name) {
    return spellings.getOrDefault(name, name);
  }
}
