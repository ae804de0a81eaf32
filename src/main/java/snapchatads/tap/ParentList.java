package snapchatads.tap;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.accounts.Account;
import snapchatads.accounts.AccountDirectory;
import snapchatads.accounts.AccountDirectory.FailedList;
import snapchatads.accounts.Organization;
import snapchatads.config.value.AccountFilter;
import snapchatads.source.Source;
import snapchatads.source.jdbc.MetadataRow;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.JdbcTimes;
import snapchatads.source.schema.SourceException;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;
import snapchatads.support.InputException;
import snapchatads.support.Parallel;
import snapchatads.tap.result.RunLog;

/** The organizations and accounts that the token sees, and those of them that the settings want. */
final class ParentList {
  private static final String OWNER = "owner_organization_id";

  private final AccountFilter filter;
  private final AccountDirectory<SourceException> directory;

  ParentList(AccountFilter filter) {
    this.filter = filter;
    this.directory = new AccountDirectory<>(filter);
  }

  /** Asks each organization for its accounts: unasked, CData's driver lists only the first's. */
  static ParentList read(Source source) throws InterruptedException {
    ParentList parents = new ParentList(source.config().accounts());
    SourceTable organizations = source.require("Organizations", "Id");
    SourceTable accounts = source.require("Accounts", "Id", "OrganizationId");
    for (MetadataRow row : source.database().rows(query(organizations, "id", "name"))) {
      parents.directory.add(new Organization(row.text("id"), row.text("name")));
    }
    Select all = query(accounts, "id", "name", "timezone", "currency", "created_at", OWNER);
    Select query = source.dialect().everyListing(all);
    String column = accounts.field("organization_id").orElseThrow().name();
    Parallel.map(
            parents.directory.organizations(),
            source.dialect().workers(),
            each -> parents.list(each, source, query.where(column, "= ?", each.id())))
        .forEach(Runnable::run);
    if (parents.directory.selected().isEmpty() && parents.directory.failedLists().isEmpty()) {
      InputException.throwIfAny(parents.directory.unseen().values());
    }
    return parents;
  }

  private static Select query(SourceTable table, String... columns) {
    return Select.of(
        table, Stream.of(columns).flatMap(name -> table.field(name).stream()).toList());
  }

  /** Gives what adds the outcome, so that the directory is filled in order and by one thread. */
  private Runnable list(Organization organization, Source source, Select accounts) {
    try {
      List<MetadataRow> rows = source.database().rows(accounts);
      return () -> rows.forEach(row -> add(organization, row));
    } catch (SourceException e) {
      FailedList<SourceException> failed =
          new FailedList<>(
              organization, e.unlessFatal(), e.kind() == SourceException.Reach.REFUSED);
      return filter.selectsOrganization(organization.id()) ? () -> directory.add(failed) : () -> {};
    }
  }

  private void add(Organization organization, MetadataRow row) {
    Account account =
        new Account(
            row.text("id"),
            row.text("name"),
            organization.id(),
            row.text("timezone"),
            row.text("currency"),
            createdAt(row));
    directory.add(account, row.text(OWNER).equals(organization.id()));
  }

  /** Without one, stats are read from the first day that Snap has any. */
  private static @Nullable Instant createdAt(MetadataRow account) {
    try {
      return JdbcTimes.parse(account.text("created_at")).toInstant(ZoneOffset.UTC);
    } catch (DateTimeException e) {
      return null;
    }
  }

  List<StreamParent> organizations() {
    return directory.organizations().stream()
        .map(each -> StreamParent.of(each, filter.namedOrganizations().contains(each.id())))
        .toList();
  }

  List<StreamParent> accounts() {
    return directory.accounts().stream()
        .map(each -> StreamParent.of(each, filter.names(each.id())))
        .toList();
  }

  boolean selects(StreamParent account) {
    return filter.selects(account.organizationId(), account.id());
  }

  List<StreamParent> selected(StreamParent.ParentKind kind) {
    return switch (kind) {
      case NONE -> List.of(StreamParent.NONE);
      case AD_ACCOUNT -> accounts().stream().filter(this::selects).toList();
      case ORGANIZATION -> organizations().stream().filter(this::isWanted).toList();
    };
  }

  /** Settings that name accounts want only their organizations, and those that they name. */
  private boolean isWanted(StreamParent organization) {
    return filter.selectsOrganization(organization.id())
        && (organization.named()
            || filter.namedAccounts().isEmpty()
            || directory.selected().stream()
                .anyMatch(account -> account.organizationId().equals(organization.id())));
  }

  /** What the settings name in vain does not stop the rest, but the run is not complete. */
  void reportUnseen(RunLog notices) {
    directory.unseen().forEach((id, message) -> notices.fail(null, id, message));
  }

  /** Reports the lists that failed, and the wanted accounts that are named or were read before. */
  void reportMissingAccounts(Set<String> readBefore, RunLog notices) {
    Set<String> missing = new TreeSet<>(filter.namedAccounts());
    readBefore.stream().filter(id -> filter.selects("", id)).forEach(missing::add);
    missing.removeIf(id -> directory.holds(List.of(id)));
    for (FailedList<SourceException> list : directory.failedLists()) {
      String message = String.valueOf(list.cause().getMessage());
      if (directory.isExcused(list) && missing.isEmpty()) {
        notices.warn(null, list.organization().id(), message);
      } else {
        notices.fail(null, list.organization().id(), message);
      }
    }
    missing.removeAll(directory.unseen().keySet());
    for (String id : missing) {
      notices.fail(
          null,
          id,
          "The token no longer sees account %s. If that is meant, add it to exclude_ad_account_ids."
              .formatted(id));
    }
    if (directory.selected().isEmpty()) {
      notices.fail(
          null,
          null,
          "There is no ad account to read. `tap-snapchat-ads check` lists those that the token"
              + " sees.");
    }
  }
}
