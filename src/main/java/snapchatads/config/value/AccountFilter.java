package snapchatads.config.value;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which organizations and ad accounts to read. An account must pass each of the three settings. */
public final class AccountFilter {
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final Set<String> included;
  private final Set<String> excluded;
  private final List<OrgAccounts> organizations;
  private final Set<String> named = new LinkedHashSet<>();

  public AccountFilter(
      List<String> included, List<String> excluded, List<OrgAccounts> organizations) {
    this.included = Set.copyOf(included);
    this.excluded = Set.copyOf(excluded);
    this.organizations = organizations;
    named.addAll(included);
    for (OrgAccounts organization : organizations) {
      if (organization.accountIds() != null) {
        named.addAll(organization.accountIds());
      }
    }
    named.removeIf(id -> !passesLists(id) || !isInAnOrganization(id));
  }

  public boolean selectsOrganization(String orgId) {
    return organizations.isEmpty() || namedOrganizations().contains(normal(orgId));
  }

  public boolean selects(String orgId, String accountId) {
    String organization = normal(orgId);
    String account = normal(accountId);
    return passesLists(account)
        && (organizations.isEmpty()
            || organizations.stream()
                .anyMatch(o -> o.organizationId().equals(organization) && o.holds(account)));
  }

  /** Whether the user asked for this account by its id. */
  public boolean names(String accountId) {
    return named.contains(normal(accountId));
  }

  /** The accounts asked for by id, less those that another setting leaves out. */
  public Set<String> namedAccounts() {
    return Collections.unmodifiableSet(named);
  }

  public Set<String> namedOrganizations() {
    return organizations.stream()
        .map(OrgAccounts::organizationId)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The key of the setting that names the accounts. */
  public String namingSetting() {
    return included.isEmpty() ? "org_account_ids" : "ad_account_ids";
  }

  /** Whether no account could pass, whichever ones the token sees. */
  public boolean selectsNothing() {
    boolean open =
        included.isEmpty()
            && (organizations.isEmpty()
                || organizations.stream().anyMatch(o -> o.accountIds() == null));
    return !open && named.isEmpty();
  }

  /** Snap writes UUIDs in lower case. Other ids are taken as they are. */
  public static String normal(String id) {
    return UUID.matcher(id).matches() ? id.toLowerCase(Locale.ROOT) : id;
  }

  private boolean passesLists(String account) {
    return (included.isEmpty() || included.contains(account)) && !excluded.contains(account);
  }

  private boolean isInAnOrganization(String account) {
    return organizations.isEmpty() || organizations.stream().anyMatch(o -> o.holds(account));
  }
}
