package snapchatads.tap;

import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.config.AccountFilter;
import snapchatads.config.ConfigException;
import snapchatads.tap.source.Parent;
import snapchatads.tap.source.Query;
import snapchatads.tap.source.Row;
import snapchatads.tap.source.Source;
import snapchatads.tap.source.SourceTable;
import snapchatads.tap.source.SqlStates;
import snapchatads.tap.source.Times;

/** The organizations and accounts that the token sees, and those of them that the settings want. */
final class Directory {
  private final AccountFilter filter;
  private final List<Parent> organizations = new ArrayList<>();
  private final Map<String, Parent> accounts = new LinkedHashMap<>();
  private final Map<Parent, SQLException> unlisted = new LinkedHashMap<>();

  Directory(AccountFilter filter) {
    this.filter = filter;
  }

  /** Asks each organization for its accounts: unasked, CData's driver lists only the first's. */
  static Directory read(Source source, Workers workers) throws SQLException {
    Directory directory = new Directory(source.config().accounts());
    SourceTable organizations = source.require("Organizations", "Id");
    SourceTable accounts = source.require("Accounts", "Id", "OrganizationId");
    for (Row row : source.database().rows(query(organizations, "id", "name"))) {
      directory.organizations.add(directory.organization(row));
    }
    Query query = query(accounts, "id", "name", "timezone", "currency", "created_at");
    String column = accounts.field("organization_id").orElseThrow().name();
    List<Workers.Result<List<Row>>> lists =
        workers.each(
            directory.organizations,
            organization -> source.database().rows(query.where(column, "= ?", organization.id())));
    for (int i = 0; i < lists.size(); i++) {
      directory.add(directory.organizations.get(i), lists.get(i));
    }
    directory.requireNamedParents();
    return directory;
  }

  private static Query query(SourceTable table, String... columns) {
    return Query.of(table, Stream.of(columns).flatMap(name -> table.field(name).stream()).toList());
  }

  private Parent organization(Row row) {
    String id = row.text("id");
    boolean named = filter.namedOrganizations().contains(id);
    return new Parent(Parent.Kind.ORGANIZATION, id, row.text("name"), id, "", "", null, named);
  }

  private void add(Parent organization, Workers.Result<List<Row>> list) throws SQLException {
    try {
      for (Row row : list.get()) {
        String id = row.text("id");
        Parent account =
            new Parent(
                Parent.Kind.AD_ACCOUNT,
                id,
                row.text("name"),
                organization.id(),
                row.text("timezone"),
                row.text("currency"),
                createdAt(row),
                filter.names(id));
        // Two organizations may list one account.
        accounts.merge(id, account, (first, second) -> selects(first) ? first : second);
      }
    } catch (SQLException e) {
      if (SqlStates.endsTheRun(e)) {
        throw e;
      }
      if (filter.selectsOrganization(organization.id())) {
        unlisted.put(organization, e);
      }
    }
  }

  /** Without one, stats are read from the first day that Snap has any. */
  private static @Nullable Instant createdAt(Row account) {
    try {
      return Times.parse(account.text("created_at")).toInstant(ZoneOffset.UTC);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private void requireNamedParents() {
    List<String> visible = organizations.stream().map(Parent::id).toList();
    for (String id : filter.namedOrganizations()) {
      if (!visible.contains(id)) {
        throw new ConfigException(
            "org_account_ids names the organization %s, which this token cannot see. It sees: %s."
                .formatted(
                    id, String.join(", ", organizations.stream().map(Parent::toString).toList())));
      }
    }
    // Where a list failed, that is the likelier reason for a missing account.
    if (unlisted.isEmpty()) {
      Map<String, String> names = new LinkedHashMap<>();
      accounts.forEach((id, account) -> names.put(id, account.name()));
      filter.requireVisible(names);
    }
  }

  List<Parent> organizations() {
    return organizations;
  }

  List<Parent> accounts() {
    return List.copyOf(accounts.values());
  }

  /** The wanted organizations whose accounts could not be listed, and why. */
  Map<Parent, SQLException> unlisted() {
    return unlisted;
  }

  boolean selects(Parent account) {
    return filter.selects(account.organizationId(), account.id());
  }

  /** Whether this account would be wanted if the token saw it, and the token does not. */
  boolean misses(String accountId) {
    return !accounts.containsKey(accountId)
        && (filter.names(accountId) || filter.selects("", accountId));
  }

  List<Parent> selected(Parent.Kind kind) {
    List<Parent> wanted = accounts.values().stream().filter(this::selects).toList();
    return switch (kind) {
      case NONE -> List.of(Parent.NONE);
      case AD_ACCOUNT -> wanted;
      case ORGANIZATION ->
          organizations.stream()
              .filter(each -> filter.selectsOrganization(each.id()))
              .filter(
                  each ->
                      each.named()
                          || filter.namedAccounts().isEmpty()
                          || wanted.stream()
                              .anyMatch(own -> own.organizationId().equals(each.id())))
              .toList();
    };
  }
}
