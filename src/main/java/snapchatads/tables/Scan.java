package snapchatads.tables;

import java.sql.SQLWarning;
import java.util.Set;
import java.util.function.Consumer;
import snapchatads.tables.cache.ReadCache;

/**
 * What one query wants from one table.
 *
 * @param columns the names of the columns that the query uses
 * @param warnings takes what the user should hear of, from any thread
 */
public record Scan(
    ReadCache snapshot, Set<String> columns, Filters filters, Consumer<SQLWarning> warnings) {
  public void warn(String message) {
    warnings.accept(new SQLWarning(message, "01000"));
  }
}
