package snapchatads.source.jdbc;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.row.StreamColumn;
import snapchatads.source.schema.AccountDay;
import snapchatads.source.schema.SourceException;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;

/** What differs between drivers. Slicing, bookmarks and output are the same for all. */
public interface Dialect {
  /** Requests that the driver has sent for a table and account. */
  record Requests(String table, @Nullable String accountId, long count) {}

  List<SourceTable> tables();

  /** What in the driver's settings puts all rows in doubt. */
  default List<String> doubts() {
    return List.of();
  }

  /** How many queries may run side by side. */
  int workers();

  /** The queries that together give the rows of one that is meant for a parent. */
  default List<Select> under(SourceTable table, Select query) {
    return List.of(query);
  }

  /** A query of accounts that gives each one under every organization that lists it. */
  default Select everyListing(Select accounts) {
    return accounts;
  }

  /** False where the tap had better read all rows and hold them against the bookmark itself. */
  default boolean filtersBy(StreamColumn replicationKey) {
    return true;
  }

  /** The queries that together give a stats table's rows for an account's days. */
  default List<Select> during(SourceTable table, Select account, DayRange days) {
    throw new SourceException("This driver has no stats.");
  }

  /**
   * The entities that a stats table's rows are about, with today's names, if the driver has them.
   */
  default List<MetadataRow> entities(SourceTable table, StreamParent account) {
    return List.of();
  }

  /**
   * Whether the driver holds stats against the account's own spend, and warns where they differ.
   */
  default boolean checksSpend() {
    return false;
  }

  /** Each of these days, with the account's own spend. */
  default List<AccountDay> days(StreamParent account, DayRange days) {
    throw new SourceException("This driver has no stats.");
  }

  /** The window under the attribution settings that give the most rows, if they can be chosen. */
  default Optional<Select> underWidestAttribution(Select window) {
    return Optional.empty();
  }

  /**
   * A query that sends each kind of request of a stats table's query once, at its smallest, if the
   * driver can. Its rows are a kind, and the requests of that kind in one window.
   */
  default Optional<Select> trial(SourceTable table, Select account, LocalDate day) {
    return Optional.empty();
  }

  /** A query of the id and version of each entity that a log is about. Null is no known version. */
  default Select loggedEntities(SourceTable table, StreamParent account) {
    throw new SourceException("This driver has no logs.");
  }

  /** About how many requests the first sync of a table on request takes for an account. */
  default long cost(SourceTable table, StreamParent account) {
    return 0;
  }

  /** Whether Snap once had this stream, so that old catalogs may still select it. */
  default boolean isRetired(String stream) {
    return false;
  }

  default List<Requests> requests() {
    return List.of();
  }
}
