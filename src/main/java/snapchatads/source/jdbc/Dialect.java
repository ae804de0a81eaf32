package snapchatads.source.jdbc;

import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.source.schema.SourceColumn;
import snapchatads.source.schema.SourceTable;

/** What differs between drivers. Slicing, bookmarks and output are the same for all. */
public interface Dialect {
  /** Requests that the driver has sent for a table and account. */
  record Requests(String table, @Nullable String accountId, long count) {}

  List<SourceTable> tables(QueryRunner database) throws SQLException;

  /** How many queries may run side by side. */
  int workers();

  /** The queries that together give the rows of one that is meant for a parent. */
  default List<Select> under(QueryRunner database, SourceTable table, Select query)
      throws SQLException {
    return List.of(query);
  }

  /** False where the tap had better read all rows and hold them against the bookmark itself. */
  default boolean filtersBy(SourceColumn replicationKey) {
    return true;
  }

  /** The queries that together give a stats table's rows for an account's days. */
  default List<Select> during(
      QueryRunner database, SourceTable table, Select account, DayRange days) throws SQLException {
    throw new SQLFeatureNotSupportedException("This driver has no stats.");
  }

  /** A row of zeros for each of these entities in each bucket, if the driver can give them. */
  default Optional<Select> zeroRows(Select window, List<String> ids) {
    return Optional.empty();
  }

  /** The window under the attribution settings that give the most rows, if they can be chosen. */
  default Optional<Select> underWidestAttribution(Select window) {
    return Optional.empty();
  }

  /** Whether Snap once had this stream, so that old catalogs may still select it. */
  default boolean isRetired(String stream) {
    return false;
  }

  default List<Requests> requests(QueryRunner database) throws SQLException {
    return List.of();
  }
}
