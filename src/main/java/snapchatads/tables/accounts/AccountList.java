package snapchatads.tables.accounts;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import snapchatads.accounts.Account;
import snapchatads.accounts.AccountDirectory;
import snapchatads.accounts.AccountDirectory.FailedList;
import snapchatads.accounts.Organization;
import snapchatads.api.error.SnapException;
import snapchatads.config.value.AccountFilter;
import snapchatads.support.Parallel;
import snapchatads.tables.cache.Memo;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.cache.ReadCache.Slot;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.CellParser;
import snapchatads.tables.lists.ListEndpoint;
import snapchatads.tables.lists.RawEntity;

/** Snap's organizations and the accounts that some of them list, read once for each cache. */
public final class AccountList {
  /** Whose accounts are listed. */
  private enum AskedOrganizations {
    NONE,
    SELECTED,
    ALL
  }

  private static final ListEndpoint ORGANIZATIONS = ListEndpoint.list("/me/organizations");
  private static final ListEndpoint ACCOUNTS =
      ListEndpoint.list("/organizations/{organization_id}/adaccounts")
          .pagesOf(ListEndpoint.LARGE_PAGES);
  private static final int LISTS_AT_ONCE = 8;

  private static final Slot<Memo.ByKey<AskedOrganizations, AccountDirectory<SnapException>>> READ =
      new Slot<>(Memo.ByKey::new);
  private static final Slot<Map<Record, RawEntity>> ENTITIES = new Slot<>(ConcurrentHashMap::new);

  private AccountList() {}

  /** The organizations alone. */
  public static AccountDirectory<SnapException> organizations(ReadCache cache)
      throws SnapException, InterruptedException {
    return of(cache, AskedOrganizations.NONE);
  }

  /** With the accounts of the organizations that the settings select. */
  static AccountDirectory<SnapException> selected(ReadCache cache)
      throws SnapException, InterruptedException {
    return of(cache, AskedOrganizations.SELECTED);
  }

  /** One that holds these accounts if any does. It spares the lists that it can. */
  static AccountDirectory<SnapException> holding(ReadCache cache, Set<String> ids)
      throws SnapException, InterruptedException {
    return selected(cache).holds(ids) ? selected(cache) : of(cache, AskedOrganizations.ALL);
  }

  /** The zone in which an account's days begin. */
  public static ZoneId zone(@Nullable String timezone) throws SnapException {
    return Account.zone(timezone, text -> new SnapException(SnapException.ErrorKind.FAILED, text));
  }

  /** All that Snap says of an account or organization that came from this cache. */
  public static RawEntity entityOf(ReadCache cache, Record listed) {
    return Objects.requireNonNull(cache.get(ENTITIES).get(listed));
  }

  private static AccountDirectory<SnapException> of(ReadCache cache, AskedOrganizations asked)
      throws SnapException, InterruptedException {
    return cache.get(READ).get(asked, () -> read(cache, asked));
  }

  private static AccountDirectory<SnapException> read(ReadCache cache, AskedOrganizations asked)
      throws SnapException, InterruptedException {
    AccountFilter filter = cache.config().accounts();
    AccountDirectory<SnapException> directory = new AccountDirectory<>(filter);
    for (RawEntity item :
        CachedList.ofList(cache, "organizations", ORGANIZATIONS, Map.of()).items()) {
      Organization organization = new Organization(item.id(), item.scalars().get("name"));
      cache.get(ENTITIES).putIfAbsent(organization, item);
      directory.add(organization);
    }
    if (asked != AskedOrganizations.NONE) {
      List<Organization> organizations =
          directory.organizations().stream()
              .filter(
                  each -> asked == AskedOrganizations.ALL || filter.selectsOrganization(each.id()))
              .toList();
      addAccounts(cache, organizations, directory);
    }
    return directory;
  }

  private static void addAccounts(
      ReadCache cache, List<Organization> organizations, AccountDirectory<SnapException> directory)
      throws SnapException, InterruptedException {
    Parallel.map(organizations, LISTS_AT_ONCE, each -> list(cache, each, directory))
        .forEach(Runnable::run);
  }

  /** Gives what adds the outcome, so that the directory is filled in order and by one thread. */
  private static Runnable list(
      ReadCache cache, Organization organization, AccountDirectory<SnapException> directory)
      throws SnapException, InterruptedException {
    try {
      List<Account> accounts = listedBy(cache, organization);
      return () ->
          accounts.forEach(
              account ->
                  directory.add(
                      account,
                      organization
                          .id()
                          .equals(entityOf(cache, account).scalars().get("organization_id"))));
    } catch (SnapException e) {
      if (e.endsRun()) {
        throw e;
      }
      return () -> directory.add(new FailedList<>(organization, e, e.isNoAccess()));
    }
  }

  /** One organization's list as it is, with the accounts that count under another. */
  public static List<Account> listedBy(ReadCache cache, Organization organization)
      throws SnapException, InterruptedException {
    List<Account> accounts = new ArrayList<>();
    for (RawEntity item : items(cache, organization)) {
      Map<String, String> fields = item.scalars();
      Account account =
          new Account(
              item.id(),
              fields.get("name"),
              organization.id(),
              fields.get("timezone"),
              fields.get("currency"),
              CellParser.instant(fields.getOrDefault("created_at", "")));
      cache.get(ENTITIES).putIfAbsent(account, item);
      accounts.add(account);
    }
    return accounts;
  }

  private static List<RawEntity> items(ReadCache cache, Organization organization)
      throws SnapException, InterruptedException {
    Map<String, String> ids = Map.of("organization_id", organization.id());
    try {
      return CachedList.ofList(cache, "ad_accounts", ACCOUNTS, ids).items();
    } catch (SnapException e) {
      String failed = "The ad accounts of " + organization.label() + " cannot be listed: ";
      throw e.endsRun() ? e : new SnapException(e.kind(), failed + e.getMessage());
    }
  }
}
