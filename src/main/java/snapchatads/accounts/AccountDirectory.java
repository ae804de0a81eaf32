package snapchatads.accounts;

import static java.util.Objects.requireNonNullElse;
import static snapchatads.support.NameMatcher.shown;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import snapchatads.config.value.AccountFilter;

/**
 * The organizations and accounts that a token sees, each once, and which of them the settings want.
 * A source fills it with each organization's list of accounts, or with its failure to get one.
 *
 * @param <E> the source's kind of failure
 */
public final class AccountDirectory<E extends Exception> {
  private static final int MOST_SHOWN = 50;

  /**
   * An organization whose accounts are unknown.
   *
   * @param refused whether the list is forbidden or absent, as opposed to broken
   */
  public record FailedList<E>(Organization organization, E cause, boolean refused) {}

  private final AccountFilter filter;
  private final Map<String, Organization> organizations = new LinkedHashMap<>();
  private final Map<String, Account> accounts = new LinkedHashMap<>();
  private final Set<Account> listedByOwner = new HashSet<>();
  private final List<FailedList<E>> failedLists = new ArrayList<>();

  public AccountDirectory(AccountFilter filter) {
    this.filter = filter;
  }

  public void add(Organization organization) {
    organizations.putIfAbsent(organization.id(), organization);
  }

  /** Of two organizations that list an account, a selected one counts, and then its owner. */
  public void add(Account account, boolean byItsOwner) {
    if (byItsOwner) {
      listedByOwner.add(account);
    }
    Comparator<Account> rank =
        Comparator.comparing(this::selects).thenComparing(listedByOwner::contains);
    accounts.merge(account.id(), account, (old, next) -> rank.compare(next, old) > 0 ? next : old);
  }

  public void add(FailedList<E> list) {
    failedLists.add(list);
  }

  /** In the source's order. */
  public List<Organization> organizations() {
    return List.copyOf(organizations.values());
  }

  /** In the source's order. */
  public List<Account> accounts() {
    return List.copyOf(accounts.values());
  }

  /** Those of these accounts that the token sees. */
  public List<Account> find(Collection<String> ids) {
    return ids.stream().map(accounts::get).filter(Objects::nonNull).toList();
  }

  public boolean holds(Collection<String> accountIds) {
    return accounts.keySet().containsAll(accountIds);
  }

  public boolean selects(Account account) {
    return filter.selects(account.organizationId(), account.id());
  }

  public List<Account> selected() {
    return accounts.values().stream().filter(this::selects).toList();
  }

  public List<FailedList<E>> failedLists() {
    return List.copyOf(failedLists);
  }

  /** Users see organizations in which they have no role, and expect no accounts of those. */
  public boolean isExcused(FailedList<E> list) {
    boolean named = filter.namedOrganizations().contains(list.organization().id());
    return list.refused() && MissingRole.excusesRefusal(named, false);
  }

  /** By id, a message for each organization that the settings name and the token does not see. */
  public Map<String, String> unseenOrganizations() {
    Map<String, String> messages = new LinkedHashMap<>();
    for (String id : filter.namedOrganizations()) {
      if (!organizations.containsKey(id)) {
        List<String> seen = organizations.values().stream().map(Organization::label).toList();
        messages.put(
            id,
            "org_account_ids names the organization %s, which this token cannot see. It sees %s."
                .formatted(id, listed(seen)));
      }
    }
    return messages;
  }

  /** Likewise for the accounts too, unless a list that broke may hold them. */
  public Map<String, String> unseen() {
    Map<String, String> messages = unseenOrganizations();
    if (failedLists.stream()
        .allMatch(
            list -> list.refused() || !filter.selectsOrganization(list.organization().id()))) {
      Set<String> missing = new LinkedHashSet<>(filter.namedAccounts());
      selected().forEach(account -> missing.remove(AccountFilter.normal(account.id())));
      missing.forEach(id -> messages.put(id, unseenAccount(id)));
    }
    return messages;
  }

  private String unseenAccount(String id) {
    Account elsewhere = accounts.get(id);
    if (elsewhere != null) {
      return "org_account_ids names ad account %s under an organization that does not list it. Name it under %s."
          .formatted(id, elsewhere.organizationId());
    }
    List<String> seen =
        accounts.values().stream()
            .map(each -> shown(each.id()) + " (" + shown(requireNonNullElse(each.name(), "")) + ")")
            .sorted()
            .toList();
    return "The token cannot see ad account %s. Correct %s, or give the user a role on the account. It can see %s."
        .formatted(id, filter.namingSetting(), listed(seen));
  }

  private static String listed(List<String> items) {
    int more = items.size() - MOST_SHOWN;
    String first = String.join(", ", items.subList(0, Math.min(items.size(), MOST_SHOWN)));
    return items.isEmpty() ? "none" : more <= 0 ? first : first + " and " + more + " more";
  }
}
