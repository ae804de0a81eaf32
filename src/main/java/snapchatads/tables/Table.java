package snapchatads.tables;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.Granularity;

/**
 * A table of the bundled driver: what it is, and which requests answer a scan of it. The settings
 * fix its rows, and a scan's filters only save requests.
 */
public interface Table {
  /** What the rows are listed under, so that each parent can be read, and can fail, by itself. */
  enum TableScope {
    NONE,
    ORGANIZATION,
    AD_ACCOUNT
  }

  /** What a table on request costs, which {@code check} tells the user before they ask for it. */
  interface RequestCost {
    /**
     * About how many requests a first sync of the account takes for the table, over all its days.
     * It is worked out from lists, and sends none of the table's own requests.
     */
    double requests(Scan scan, Account account) throws SnapException, InterruptedException;
  }

  String name();

  String description();

  List<Column> columns();

  default TableScope scope() {
    return TableScope.AD_ACCOUNT;
  }

  /** The column that holds the id of the scope's parent. Null for {@link TableScope#NONE}. */
  default @Nullable String scopeColumn() {
    return "ad_account_id";
  }

  /** Null unless the table holds stats. */
  default @Nullable Granularity granularity() {
    return null;
  }

  default boolean selectedByDefault() {
    return false;
  }

  /**
   * Present for a table that costs a request for each entity, or holds personal data. A sync reads
   * it only by its exact name, and discovery lists it only where the settings name it.
   */
  default Optional<RequestCost> onRequest() {
    return Optional.empty();
  }

  /**
   * Whether its rows stay true after Snap has forgotten them. A sync then only adds and updates: no
   * row is deleted, marked as removed, or left behind by a new version.
   */
  default boolean isHistory() {
    return false;
  }

  /**
   * For a history with a {@code date}: the days for which Snap keeps a row, or else 0. A sync warns
   * of days that expired between two runs.
   */
  default int keptDays() {
    return 0;
  }

  /** Whether its rows are about people, so that a killed run must not leave them lying around. */
  default boolean isPersonal() {
    return false;
  }

  /**
   * For a history that grows only when an entity changes: the key column that names the entity. A
   * sync asks only for those that have changed.
   */
  default @Nullable String loggedEntityColumn() {
    return null;
  }

  /** Whether it holds stats of only some of what was shown, which need not add up to any total. */
  default boolean isPartial() {
    return false;
  }

  /**
   * The columns whose conditions choose what Snap is asked for, in place of a default. A query that
   * tests one in any other way is refused.
   */
  default Set<String> inputs() {
    return Set.of();
  }

  /** The parts that together hold at least the rows that pass the scan's filters. */
  List<Split> plan(Scan scan) throws SnapException, InterruptedException;
}
