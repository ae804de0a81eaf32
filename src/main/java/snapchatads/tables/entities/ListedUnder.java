package snapchatads.tables.entities;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.accounts.Account;
import snapchatads.accounts.AccountDirectory;
import snapchatads.accounts.Organization;
import snapchatads.api.error.SnapException;
import snapchatads.config.Settings;
import snapchatads.config.value.AccountFilter;
import snapchatads.support.InputException;
import snapchatads.tables.Scan;
import snapchatads.tables.Table;
import snapchatads.tables.accounts.AccountList;
import snapchatads.tables.accounts.AccountResolver;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.lists.ListEndpoint;
import snapchatads.tables.lists.RawEntity;

/** What a table's rows are listed under. */
public enum ListedUnder {
  ORGANIZATIONS(Table.TableScope.ORGANIZATION, "organization_id"),
  AD_ACCOUNTS(Table.TableScope.AD_ACCOUNT, "ad_account_id"),
  /** An account once for each organization that lists it, whatever the settings say. */
  LISTINGS(Table.TableScope.NONE, ""),
  COUNTRIES(Table.TableScope.NONE, "country_code"),
  NONE(Table.TableScope.NONE, "");

  /**
   * What one split of a scan is listed under.
   *
   * @param named whether the user asked for it
   * @param ids its own id and those above it, by column
   * @param item what Snap says of it, if it is an entity
   */
  public record ListOwner(
      String label, boolean named, Map<String, String> ids, @Nullable RawEntity item) {}

  final Table.TableScope scope;

  /** The column in which a child names its parent. */
  final String column;

  ListedUnder(Table.TableScope scope, String column) {
    this.scope = scope;
    this.column = column;
  }

  /** The narrowest parent whose id a list needs, or the list that it is repeated for. */
  static ListedUnder neededBy(ListEndpoint list) {
    ListEndpoint.Link link = list.repeatedFor();
    String template = (link == null ? list : Objects.requireNonNull(link.list())).template();
    return Stream.of(AD_ACCOUNTS, ORGANIZATIONS, COUNTRIES)
        .filter(each -> template.contains("{" + each.column + "}"))
        .findFirst()
        .orElse(NONE);
  }

  /**
   * The parents that a scan covers.
   *
   * @param column the table's column that holds their ids
   * @param holders the only parents that can hold the rows, if that is known
   */
  List<ListOwner> covered(Scan scan, String column, Optional<Set<String>> holders)
      throws SnapException, InterruptedException {
    return switch (this) {
      case ORGANIZATIONS -> organizations(scan, column, holders);
      case AD_ACCOUNTS -> accounts(scan, column, holders);
      case LISTINGS -> listings(scan);
      case COUNTRIES -> countries(scan, column);
      case NONE -> List.of(new ListOwner("all advertisers", true, Map.of(), null));
    };
  }

  private static List<ListOwner> organizations(
      Scan scan, String column, Optional<Set<String>> holders)
      throws SnapException, InterruptedException {
    AccountDirectory<SnapException> directory = AccountList.organizations(scan.snapshot());
    AccountFilter filter = scan.snapshot().config().accounts();
    Optional<Set<String>> named = scan.filters().texts(column);
    if (named.isEmpty()) {
      InputException.throwIfAny(directory.unseenOrganizations().values());
    }
    List<ListOwner> parents = new ArrayList<>();
    for (Organization organization : directory.organizations()) {
      String id = organization.id();
      if (named.or(() -> holders).map(ids -> ids.contains(id)).orElse(true)
          && filter.selectsOrganization(id)) {
        boolean asked = named.isPresent() || filter.namedOrganizations().contains(id);
        RawEntity item = AccountList.entityOf(scan.snapshot(), organization);
        parents.add(
            new ListOwner(organization.label(), asked, Map.of("organization_id", id), item));
      }
    }
    return parents;
  }

  private static List<ListOwner> accounts(Scan scan, String column, Optional<Set<String>> holders)
      throws SnapException, InterruptedException {
    Map<String, Level> idColumns =
        Map.of(
            column, Level.AD_ACCOUNT, "campaign_id", Level.CAMPAIGN, "ad_squad_id", Level.AD_SQUAD);
    // In the accounts' children, organization_id may be an owner that lists none of them.
    Optional<Set<String>> organizations =
        column.equals("id") && scan.filters().texts(column).isEmpty()
            ? scan.filters().texts("organization_id")
            : Optional.empty();
    List<Account> accounts =
        organizations.isPresent()
            ? AccountResolver.under(scan, organizations.get())
            : AccountResolver.covered(scan, idColumns, holders);
    return accounts.stream().map(account -> owner(scan, account)).toList();
  }

  private static List<ListOwner> listings(Scan scan) throws SnapException, InterruptedException {
    List<ListOwner> parents = new ArrayList<>();
    for (Organization organization : AccountList.organizations(scan.snapshot()).organizations()) {
      if (scan.filters().allows("organization_id", organization.id())) {
        AccountList.listedBy(scan.snapshot(), organization).stream()
            .distinct()
            .forEach(account -> parents.add(owner(scan, account)));
      }
    }
    return parents;
  }

  static ListOwner owner(Scan scan, Account account) {
    return new ListOwner(
        account.label(),
        AccountResolver.isNamed(scan, account),
        Map.of("ad_account_id", account.id(), "organization_id", account.organizationId()),
        AccountList.entityOf(scan.snapshot(), account));
  }

  private static List<ListOwner> countries(Scan scan, String column) {
    List<String> configured = scan.snapshot().config().get(Settings.TARGETING_COUNTRY_CODES);
    Set<String> codes = scan.filters().texts(column).orElse(new LinkedHashSet<>(configured));
    if (!configured.containsAll(codes)) {
      scan.warn(
          "This table holds only the targeting_country_codes: " + String.join(", ", configured));
    }
    return codes.stream()
        .filter(configured::contains)
        .map(code -> new ListOwner("country " + code, true, Map.of(column, code), null))
        .toList();
  }
}
