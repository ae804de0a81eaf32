package snapchatads.tables.entities;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import snapchatads.api.SnapException;
import snapchatads.config.AccountFilter;
import snapchatads.config.ConfigException;
import snapchatads.tables.Snapshot;

/** The organizations that the token sees, by id and in Snap's order. */
record Organizations(Map<String, Item> byId) {
  private static final Endpoint LIST =
      Endpoint.list("/me/organizations", "organizations", "organization");

  static Organizations of(Snapshot snapshot) throws SnapException, InterruptedException {
    return snapshot.once(Organizations.class, Organizations.class, () -> load(snapshot));
  }

  private static Organizations load(Snapshot snapshot) throws SnapException, InterruptedException {
    Map<String, Item> byId = new LinkedHashMap<>();
    for (Item item : Pages.ofList(snapshot, "organizations", LIST, Map.of()).items()) {
      byId.putIfAbsent(item.id(), item);
    }
    return new Organizations(byId);
  }

  /** Refuses settings that name an organization which the token cannot see. */
  void requireVisible(AccountFilter filter) {
    for (String id : filter.namedOrganizations()) {
      if (!byId.containsKey(id)) {
        List<String> visible = byId.keySet().stream().map(this::label).toList();
        throw new ConfigException(
            "org_account_ids names the organization %s, which this token cannot see. It sees %s."
                .formatted(id, visible.isEmpty() ? "none" : String.join(", ", visible)));
      }
    }
  }

  String label(String id) {
    return Parent.label("organization", item(id).scalars().get("name"), id);
  }

  Item item(String id) {
    return Objects.requireNonNull(byId.get(id));
  }
}
