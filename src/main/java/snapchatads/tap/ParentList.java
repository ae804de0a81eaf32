package snapchatads.tap;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.config.value.AccountFilter;
import snapchatads.source.Source;
import snapchatads.source.jdbc.MetadataRow;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.JdbcTimes;
import snapchatads.source.schema.SourceException;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;
import snapchatads.support.InputException;

/** The organizations and accounts that the token sees, and those of them that the settings want. */
final class ParentList {
  private final AccountFilter filter;
  private final List<StreamParent> organizations = new ArrayList<>();
  private final Map<String, StreamParent> accounts = new LinkedHashMap<>();
  private final Map<StreamParent, SourceException> unlisted = new LinkedHashMap<>();

  ParentList(AccountFilter filter) {
    this.filter = filter;
  }

  /** Asks each organization for its accounts: unasked, CData's driver lists only the first's. */
  static ParentList read(Source source, QueryPool workers) {
    ParentList directory = new ParentList(source.config().accounts());
    SourceTable organizations = source.require("Organizations", "Id");
    SourceTable accounts = source.require("Accounts", "Id", "OrganizationId");
    for (MetadataRow row : source.database().rows(query(organizations, "id", "name"))) {
      directory.organizations.add(directory.organization(row));
    }
    Select query = query(accounts, "id", "name", "timezone", "currency", "created_at");
    String column = accounts.field("organization_id").orElseThrow().name();
    List<Supplier<List<MetadataRow>>> lists =
        workers.each(
            directory.organizations,
            organization -> source.database().rows(query.where(column, "= ?", organization.id())));
    for (int i = 0; i < lists.size(); i++) {
      directory.add(directory.organizations.get(i), lists.get(i));
    }
    directory.requireNamedParents();
    return directory;
  }

  private static Select query(SourceTable table, String... columns) {
    return Select.of(
        table, Stream.of(columns).flatMap(name -> table.field(name).stream()).toList());
  }

  private StreamParent organization(MetadataRow row) {
    String id = row.text("id");
    boolean named = filter.namedOrganizations().contains(id);
    return new StreamParent(
        StreamParent.ParentKind.ORGANIZATION, id, row.text("name"), id, "", "", null, named);
  }

  private void add(StreamParent organization, Supplier<List<MetadataRow>> list) {
    try {
      for (MetadataRow row : list.get()) {
        String id = row.text("id");
        StreamParent account =
            new StreamParent(
                StreamParent.ParentKind.AD_ACCOUNT,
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
    } catch (SourceException e) {
      if (e.kind() == SourceException.Reach.FATAL) {
        throw e;
      }
      if (filter.selectsOrganization(organization.id())) {
        unlisted.put(organization, e);
      }
    }
  }

  /** Without one, stats are read from the first day that Snap has any. */
  private static @Nullable Instant createdAt(MetadataRow account) {
    try {
      return JdbcTimes.parse(account.text("created_at")).toInstant(ZoneOffset.UTC);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private void requireNamedParents() {
    List<String> visible = organizations.stream().map(StreamParent::id).toList();
    for (String id : filter.namedOrganizations()) {
      if (!visible.contains(id)) {
        throw new InputException(
            "org_account_ids names the organization %s, which this token cannot see. It sees: %s."
                .formatted(
                    id,
                    String.join(
                        ", ", organizations.stream().map(StreamParent::toString).toList())));
      }
    }
    // Where a list failed, that is the likelier reason for a missing account.
    if (unlisted.isEmpty()) {
      Map<String, String> names = new LinkedHashMap<>();
      accounts.forEach((id, account) -> names.put(id, account.name()));
      filter.requireVisible(names);
    }
  }

  List<StreamParent> organizations() {
    return organizations;
  }

  List<StreamParent> accounts() {
    return List.copyOf(accounts.values());
  }

  /** The wanted organizations whose accounts could not be listed, and why. */
  Map<StreamParent, SourceException> unlisted() {
    return unlisted;
  }

  boolean selects(StreamParent account) {
    return filter.selects(account.organizationId(), account.id());
  }

  /** Whether this account would be wanted if the token saw it, and the token does not. */
  boolean misses(String accountId) {
    return !accounts.containsKey(accountId)
        && (filter.names(accountId) || filter.selects("", accountId));
  }

  List<StreamParent> selected(StreamParent.ParentKind kind) {
    List<StreamParent> wanted = accounts.values().stream().filter(this::selects).toList();
    return switch (kind) {
      case NONE -> List.of(StreamParent.NONE);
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
