package snapchatads.tables.accounts;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import snapchatads.accounts.Account;
import snapchatads.accounts.AccountDirectory;
import snapchatads.accounts.AccountDirectory.FailedList;
import snapchatads.api.error.SnapException;
import snapchatads.support.InputException;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.lists.EntityById;

/** Decides which ad accounts a scan covers. */
public final class AccountResolver {
  /** Reads one account's share of a scan. */
  public interface AccountReader {
    void read(Scan scan, Account account, Split.RowSink rows)
        throws SnapException, InterruptedException;
  }

  private AccountResolver() {}

  /** One part for each account that the scan covers. */
  public static List<Split> parts(Scan scan, Map<String, Level> idColumns, AccountReader reader)
      throws SnapException, InterruptedException {
    return covered(scan, idColumns).stream()
        .map(account -> part(scan, account, rows -> reader.read(scan, account, rows)))
        .toList();
  }

  public static Split part(Scan scan, Account account, Split.SplitReader reader) {
    return new Split(account.label(), isNamed(scan, account), reader);
  }

  public static boolean isNamed(Scan scan, Account account) {
    return scan.snapshot().config().accounts().names(account.id())
        || scan.filters().names(account.id());
  }

  /**
   * The accounts that the settings select, less those that cannot hold what the query names.
   *
   * @param idColumns which of the table's columns hold ids of which level
   */
  public static List<Account> covered(Scan scan, Map<String, Level> idColumns)
      throws SnapException, InterruptedException {
    return covered(scan, idColumns, Optional.empty());
  }

  /** The same, for a caller who may know already which accounts hold its rows. */
  public static List<Account> covered(
      Scan scan, Map<String, Level> idColumns, Optional<Set<String>> holders)
      throws SnapException, InterruptedException {
    Optional<Set<String>> named = filteredIds(scan, idColumns, Level.AD_ACCOUNT);
    if (named.isPresent()) {
      AccountDirectory<SnapException> directory = AccountList.holding(scan.snapshot(), named.get());
      List<Account> found = find(scan, directory, named.get());
      found.stream()
          .filter(account -> !directory.selects(account))
          .forEach(account -> scan.warn("The settings leave out " + account.label() + "."));
      return found.stream().filter(directory::selects).toList();
    }
    Optional<Set<String>> narrowed = holders.isPresent() ? holders : holders(scan, idColumns);
    AccountDirectory<SnapException> directory = AccountList.selected(scan.snapshot());
    if (narrowed.isPresent()) {
      return find(scan, directory, narrowed.get()).stream().filter(directory::selects).toList();
    }
    requireLists(scan, directory);
    requireNamed(scan);
    return directory.selected();
  }

  /** The selected accounts of these organizations, whatever became of the other lists. */
  public static List<Account> under(Scan scan, Set<String> organizationIds)
      throws SnapException, InterruptedException {
    AccountDirectory<SnapException> directory = AccountList.selected(scan.snapshot());
    for (FailedList<SnapException> list : directory.failedLists()) {
      if (organizationIds.contains(list.organization().id())) {
        throw list.cause();
      }
    }
    requireNamed(scan);
    return directory.selected().stream()
        .filter(account -> organizationIds.contains(account.organizationId()))
        .toList();
  }

  private static List<Account> find(
      Scan scan, AccountDirectory<SnapException> directory, Set<String> ids)
      throws SnapException, InterruptedException {
    if (!directory.holds(ids)) {
      requireLists(scan, directory);
      requireNamed(scan);
    }
    return directory.find(ids);
  }

  private static void requireLists(Scan scan, AccountDirectory<SnapException> directory)
      throws SnapException {
    for (FailedList<SnapException> list : directory.failedLists()) {
      if (!directory.isExcused(list)) {
        throw list.cause();
      }
      scan.warn(String.valueOf(list.cause().getMessage()));
    }
  }

  /** A query has no exit code 3, and a sum without one client would look like any other. */
  private static void requireNamed(Scan scan) throws SnapException, InterruptedException {
    Set<String> named = scan.snapshot().config().accounts().namedAccounts();
    InputException.throwIfAny(AccountList.holding(scan.snapshot(), named).unseen().values());
  }

  /** The accounts of the campaigns, ad squads or ads that the query names, if Snap will tell. */
  private static Optional<Set<String>> holders(Scan scan, Map<String, Level> idColumns)
      throws SnapException, InterruptedException {
    for (Level level : List.of(Level.CAMPAIGN, Level.AD_SQUAD, Level.AD)) {
      Optional<Set<String>> ids = filteredIds(scan, idColumns, level);
      if (ids.isPresent()) {
        return EntityById.all(scan.snapshot(), level.table(), level.endpoint(), ids.get())
            .map(entities -> EntityById.owners(entities, Level.AD_ACCOUNT.idColumn()));
      }
    }
    return Optional.empty();
  }

  private static Optional<Set<String>> filteredIds(
      Scan scan, Map<String, Level> idColumns, Level level) {
    return new TreeSet<>(idColumns.keySet())
        .stream()
            .filter(column -> idColumns.get(column) == level)
            .flatMap(column -> scan.filters().texts(column).stream())
            .findFirst();
  }
}
