package snapchatads.tables.accounts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import snapchatads.api.error.SnapException;
import snapchatads.config.value.AccountFilter;
import snapchatads.tables.cache.Memo;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.cache.ReadCache.Slot;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.CellParser;
import snapchatads.tables.lists.ListEndpoint;
import snapchatads.tables.lists.RawEntity;

/** The ad accounts that some organizations list, each once, and the lists that failed. */
public final class AccountList {
  private static final ListEndpoint LIST =
      ListEndpoint.list("/organizations/{organization_id}/adaccounts", "adaccounts", "adaccount")
          .pagesOf(ListEndpoint.LARGE_PAGES);
  private static final int LISTS_AT_ONCE = 8;

  /** An account, and all that Snap says of it. */
  public record ListedAccount(Account account, RawEntity item) {}

  private static final Slot<Memo<AccountList>> SELECTED = new Slot<>(Memo::new);
  private static final Slot<Memo<AccountList>> WHOLE = new Slot<>(Memo::new);

  private final AccountFilter filter;
  private final Map<String, ListedAccount> entries = new LinkedHashMap<>();
  private final Map<String, SnapException> failures = new LinkedHashMap<>();

  private AccountList(AccountFilter filter) {
    this.filter = filter;
  }

  /** Of the organizations that the settings select. */
  static AccountList selected(ReadCache snapshot) throws SnapException, InterruptedException {
    return snapshot.get(SELECTED).get(() -> load(snapshot, false));
  }

  /** Of every organization that the token sees. */
  static AccountList whole(ReadCache snapshot) throws SnapException, InterruptedException {
    return snapshot.get(WHOLE).get(() -> load(snapshot, true));
  }

  /** One that holds these accounts if any does. It spares the lists that it can. */
  static AccountList holding(ReadCache snapshot, Set<String> ids)
      throws SnapException, InterruptedException {
    AccountList selected = selected(snapshot);
    return selected.holds(ids) ? selected : whole(snapshot);
  }

  boolean holds(Set<String> ids) {
    return entries.keySet().containsAll(ids);
  }

  List<ListedAccount> entries() {
    return List.copyOf(entries.values());
  }

  List<ListedAccount> entries(Set<String> ids) {
    return ids.stream().map(entries::get).filter(Objects::nonNull).toList();
  }

  /** By the organization's id. */
  Map<String, SnapException> failures() {
    return failures;
  }

  /** Organizations list accounts, and users see organizations, in which they have no role. */
  public static boolean isNoAccess(SnapException failure) {
    return failure.kind() == SnapException.ErrorKind.FORBIDDEN
        || failure.kind() == SnapException.ErrorKind.NOT_FOUND;
  }

  /** Throws the failure that may hide accounts, and warns of the lists that are forbidden. */
  void requireComplete(Consumer<String> warnings) throws SnapException {
    for (SnapException failure : failures.values()) {
      if (!isNoAccess(failure)) {
        throw failure;
      }
      warnings.accept(String.valueOf(failure.getMessage()));
    }
  }

  private static AccountList load(ReadCache snapshot, boolean everyOrganization)
      throws SnapException, InterruptedException {
    Organizations organizations = Organizations.of(snapshot);
    AccountList directory = new AccountList(snapshot.config().accounts());
    ExecutorService pool = Executors.newFixedThreadPool(LISTS_AT_ONCE);
    try {
      Map<String, Future<List<ListedAccount>>> lists = new LinkedHashMap<>();
      for (String id : organizations.byId().keySet()) {
        if (everyOrganization || directory.filter.selectsOrganization(id)) {
          lists.put(id, pool.submit(() -> listed(snapshot, id)));
        }
      }
      for (Map.Entry<String, Future<List<ListedAccount>>> list : lists.entrySet()) {
        try {
          list.getValue().get().forEach(directory::add);
        } catch (ExecutionException e) {
          directory.failures.put(list.getKey(), failure(e, organizations.label(list.getKey())));
        }
      }
    } finally {
      pool.shutdownNow();
    }
    return directory;
  }

  private static List<ListedAccount> listed(ReadCache snapshot, String organizationId)
      throws SnapException, InterruptedException {
    List<ListedAccount> entries = new ArrayList<>();
    Map<String, String> ids = Map.of("organization_id", organizationId);
    for (RawEntity item : CachedList.ofList(snapshot, "ad_accounts", LIST, ids).items()) {
      Map<String, String> fields = item.scalars();
      Account account =
          new Account(
              item.id(),
              fields.get("name"),
              organizationId,
              fields.get("timezone"),
              fields.get("currency"),
              CellParser.instant(fields.getOrDefault("created_at", "")));
      entries.add(new ListedAccount(account, item));
    }
    return entries;
  }

  /** What went wrong with one organization alone. Anything wider is thrown. */
  private static SnapException failure(ExecutionException thrown, String organization)
      throws SnapException {
    if (!(thrown.getCause() instanceof SnapException cause)) {
      throw thrown.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(thrown);
    }
    if (cause.kind() == SnapException.ErrorKind.CREDENTIALS
        || cause.kind() == SnapException.ErrorKind.OUTAGE) {
      throw cause;
    }
    return new SnapException(
        cause.kind(),
        "The ad accounts of " + organization + " cannot be listed: " + cause.getMessage());
  }

  private void add(ListedAccount entry) {
    entries.merge(
        entry.account().id(), entry, (old, other) -> rank(other) > rank(old) ? other : old);
  }

  /** Of two organizations that list an account, the selected one counts, and then its owner. */
  private int rank(ListedAccount entry) {
    Account account = entry.account();
    boolean owner = account.organizationId().equals(entry.item().scalars().get("organization_id"));
    return (filter.selects(account.organizationId(), account.id()) ? 2 : 0) + (owner ? 1 : 0);
  }
}
