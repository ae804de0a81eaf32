package snapchatads.tables.entities;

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
import snapchatads.api.SnapException;
import snapchatads.config.AccountFilter;
import snapchatads.tables.Snapshot;

/** The ad accounts that some organizations list, each once, and the lists that failed. */
final class Directory {
  private static final Endpoint LIST =
      Endpoint.list("/organizations/{organization_id}/adaccounts", "adaccounts", "adaccount")
          .pagesOf(Endpoint.LARGE_PAGES);
  private static final int LISTS_AT_ONCE = 8;

  /** An account, and all that Snap says of it. */
  record Entry(Account account, Item item) {}

  private record Key(boolean everyOrganization) {}

  private final AccountFilter filter;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Map<String, SnapException> failures = new LinkedHashMap<>();

  private Directory(AccountFilter filter) {
    this.filter = filter;
  }

  /** Of the organizations that the settings select. */
  static Directory selected(Snapshot snapshot) throws SnapException, InterruptedException {
    return snapshot.once(new Key(false), Directory.class, () -> load(snapshot, false));
  }

  /** Of every organization that the token sees. */
  static Directory whole(Snapshot snapshot) throws SnapException, InterruptedException {
    return snapshot.once(new Key(true), Directory.class, () -> load(snapshot, true));
  }

  /** One that holds these accounts if any does. It spares the lists that it can. */
  static Directory holding(Snapshot snapshot, Set<String> ids)
      throws SnapException, InterruptedException {
    Directory selected = selected(snapshot);
    return selected.holds(ids) ? selected : whole(snapshot);
  }

  boolean holds(Set<String> ids) {
    return entries.keySet().containsAll(ids);
  }

  List<Entry> entries() {
    return List.copyOf(entries.values());
  }

  List<Entry> entries(Set<String> ids) {
    return ids.stream().map(entries::get).filter(Objects::nonNull).toList();
  }

  /** By the organization's id. */
  Map<String, SnapException> failures() {
    return failures;
  }

  /** Organizations list accounts, and users see organizations, in which they have no role. */
  static boolean isNoAccess(SnapException failure) {
    return failure.kind() == SnapException.Kind.FORBIDDEN
        || failure.kind() == SnapException.Kind.NOT_FOUND;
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

  private static Directory load(Snapshot snapshot, boolean everyOrganization)
      throws SnapException, InterruptedException {
    Organizations organizations = Organizations.of(snapshot);
    Directory directory = new Directory(snapshot.config().accounts());
    ExecutorService pool = Executors.newFixedThreadPool(LISTS_AT_ONCE);
    try {
      Map<String, Future<List<Entry>>> lists = new LinkedHashMap<>();
      for (String id : organizations.byId().keySet()) {
        if (everyOrganization || directory.filter.selectsOrganization(id)) {
          lists.put(id, pool.submit(() -> listed(snapshot, id)));
        }
      }
      for (Map.Entry<String, Future<List<Entry>>> list : lists.entrySet()) {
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

  private static List<Entry> listed(Snapshot snapshot, String organizationId)
      throws SnapException, InterruptedException {
    List<Entry> entries = new ArrayList<>();
    Map<String, String> ids = Map.of("organization_id", organizationId);
    for (Item item : Pages.ofList(snapshot, "ad_accounts", LIST, ids).items()) {
      Map<String, String> fields = item.scalars();
      Account account =
          new Account(
              item.id(),
              fields.get("name"),
              organizationId,
              fields.get("timezone"),
              fields.get("currency"),
              Cells.instant(fields.getOrDefault("created_at", "")));
      entries.add(new Entry(account, item));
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
    if (cause.kind() == SnapException.Kind.CREDENTIALS
        || cause.kind() == SnapException.Kind.OUTAGE) {
      throw cause;
    }
    return new SnapException(
        cause.kind(),
        "The ad accounts of " + organization + " cannot be listed: " + cause.getMessage());
  }

  private void add(Entry entry) {
    entries.merge(
        entry.account().id(), entry, (old, other) -> rank(other) > rank(old) ? other : old);
  }

  /** Of two organizations that list an account, the selected one counts, and then its owner. */
  private int rank(Entry entry) {
    Account account = entry.account();
    boolean owner = account.organizationId().equals(entry.item().scalars().get("organization_id"));
    return (filter.selects(account.organizationId(), account.id()) ? 2 : 0) + (owner ? 1 : 0);
  }
}
