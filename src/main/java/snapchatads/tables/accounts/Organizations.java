package snapchatads.tables.accounts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import snapchatads.api.error.SnapException;
import snapchatads.config.value.AccountFilter;
import snapchatads.support.InputException;
import snapchatads.tables.cache.Memo;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.cache.ReadCache.Slot;
import snapchatads.tables.entities.ListOwner;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.ListEndpoint;
import snapchatads.tables.lists.RawEntity;

/** The organizations that the token sees, by id and in Snap's order. */
public record Organizations(Map<String, RawEntity> byId) {
  private static final ListEndpoint LIST =
      ListEndpoint.list("/me/organizations", "organizations", "organization");
  private static final Slot<Memo<Organizations>> VISIBLE = new Slot<>(Memo::new);

  public static Organizations of(ReadCache snapshot) throws SnapException, InterruptedException {
    return snapshot.get(VISIBLE).get(() -> load(snapshot));
  }

  private static Organizations load(ReadCache snapshot) throws SnapException, InterruptedException {
    Map<String, RawEntity> byId = new LinkedHashMap<>();
    for (RawEntity item : CachedList.ofList(snapshot, "organizations", LIST, Map.of()).items()) {
      byId.putIfAbsent(item.id(), item);
    }
    return new Organizations(byId);
  }

  /** Refuses settings that name an organization which the token cannot see. */
  public void requireVisible(AccountFilter filter) {
    for (String id : filter.namedOrganizations()) {
      if (!byId.containsKey(id)) {
        List<String> visible = byId.keySet().stream().map(this::label).toList();
        throw new InputException(
            "org_account_ids names the organization %s, which this token cannot see. It sees %s."
                .formatted(id, visible.isEmpty() ? "none" : String.join(", ", visible)));
      }
    }
  }

  public String label(String id) {
    return ListOwner.label("organization", item(id).scalars().get("name"), id);
  }

  public RawEntity item(String id) {
    return Objects.requireNonNull(byId.get(id));
  }
}
