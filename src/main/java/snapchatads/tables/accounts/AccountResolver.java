package snapchatads.tables.accounts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import snapchatads.api.error.SnapException;
import snapchatads.config.value.AccountFilter;
import snapchatads.tables.Filters;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.entities.ListOwner;
import snapchatads.tables.lists.EntityById;

/** Decides which ad accounts a scan covers. */
public final class AccountResolver {
  /** Reads one account's share of a scan. */
  public interface AccountReader {
    void read(Account account, Split.RowSink rows) throws SnapException, InterruptedException;
  }

  private AccountResolver() {}

  /** One part for each account that the scan covers. */
  public static List<Split> parts(Scan scan, Map<String, Level> idColumns, AccountReader reader)
      throws SnapException, InterruptedException {
    return covered(scan, idColumns).stream()
        .map(account -> part(scan, account, rows -> reader.read(account, rows)))
        .toList();
  }

  /**
   * The accounts that the query names, whatever the settings say. Failing that, those that the
   * settings select, less those that cannot hold the entities that the query names.
   *
   * @param idColumns which of the table's columns hold ids of which level
   */
  public static List<Account> covered(Scan scan, Map<String, Level> idColumns)
      throws SnapException, InterruptedException {
    return entries(scan, idColumns, Optional.empty()).stream()
        .map(AccountList.ListedAccount::account)
        .toList();
  }

  public static Split part(Scan scan, Account account, Split.SplitReader reader) {
    return new Split(label(account), isNamed(scan, account), reader);
  }

  public static String label(Account account) {
    return ListOwner.label("account", account.name(), account.id());
  }

  public static boolean isNamed(Scan scan, Account account) {
    return scan.snapshot().config().accounts().names(account.id())
        || scan.filters().all().stream()
            .anyMatch(
                filter ->
                    filter.operator() == Filters.Operator.IN
                        && filter.values().contains(account.id()));
  }

  /** As {@link #covered}, for a caller who may know already which accounts hold its rows. */
  public static List<AccountList.ListedAccount> entries(
      Scan scan, Map<String, Level> idColumns, Optional<Set<String>> holders)
      throws SnapException, InterruptedException {
    Optional<Set<String>> named = filteredIds(scan, idColumns, Level.AD_ACCOUNT);
    if (named.isPresent()) {
      return find(scan, AccountList.holding(scan.snapshot(), named.get()), named.get());
    }
    Optional<Set<String>> narrowed = holders.isPresent() ? holders : holders(scan, idColumns);
    AccountList directory = AccountList.selected(scan.snapshot());
    if (narrowed.isPresent()) {
      return selected(scan, find(scan, directory, narrowed.get()));
    }
    directory.requireComplete(scan::warn);
    return selected(scan, directory.entries());
  }

  /** The selected accounts of these organizations, whatever became of the other lists. */
  public static List<AccountList.ListedAccount> entriesOf(Scan scan, Set<String> organizationIds)
      throws SnapException, InterruptedException {
    AccountList directory = AccountList.selected(scan.snapshot());
    for (String id : organizationIds) {
      SnapException failure = directory.failures().get(id);
      if (failure != null) {
        throw failure;
      }
    }
    return selected(scan, directory.entries()).stream()
        .filter(entry -> organizationIds.contains(entry.account().organizationId()))
        .toList();
  }

  private static List<AccountList.ListedAccount> find(
      Scan scan, AccountList directory, Set<String> ids) throws SnapException {
    if (!directory.holds(ids)) {
      directory.requireComplete(scan::warn);
    }
    return directory.entries(ids);
  }

  private static List<AccountList.ListedAccount> selected(
      Scan scan, List<AccountList.ListedAccount> entries)
      throws SnapException, InterruptedException {
    AccountFilter filter = scan.snapshot().config().accounts();
    Organizations.of(scan.snapshot()).requireVisible(filter);
    AccountList directory = AccountList.holding(scan.snapshot(), filter.namedAccounts());
    // A list that broke may hold the account that seems to be missing.
    if (directory.failures().values().stream().allMatch(AccountList::isNoAccess)) {
      Map<String, String> names = new LinkedHashMap<>();
      for (AccountList.ListedAccount entry : directory.entries()) {
        Account account = entry.account();
        names.put(account.id(), Objects.requireNonNullElse(account.name(), account.id()));
      }
      filter.requireVisible(names);
    }
    return entries.stream()
        .filter(entry -> filter.selects(entry.account().organizationId(), entry.account().id()))
        .toList();
  }

  /** The accounts of the campaigns, ad squads or ads that the query names, if Snap will tell. */
  private static Optional<Set<String>> holders(Scan scan, Map<String, Level> idColumns)
      throws SnapException, InterruptedException {
    for (Level level : List.of(Level.CAMPAIGN, Level.AD_SQUAD, Level.AD)) {
      Optional<Set<String>> ids = filteredIds(scan, idColumns, level);
      if (ids.isPresent()) {
        return EntityById.all(scan.snapshot(), level.stem() + "s", level.endpoint(), ids.get())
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
