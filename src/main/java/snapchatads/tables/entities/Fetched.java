package snapchatads.tables.entities;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import snapchatads.api.SnapException;
import snapchatads.tables.Snapshot;

/**
 * An entity fetched by its id.
 *
 * @param ids the ids of its parents by column, up to its account or organization
 */
record Fetched(Item item, Map<String, String> ids) {
  /** With more ids than this, whole lists usually take fewer requests. */
  private static final int MOST_IDS = 20;

  private static final Pattern PLAIN_ID = Pattern.compile("[\\w-]{1,100}");

  /** All of the entities, or nothing if any of them has to be looked for in the lists. */
  static Optional<List<Fetched>> all(
      Snapshot snapshot, String table, Endpoint list, Set<String> ids)
      throws SnapException, InterruptedException {
    if (list.owner() == null || ids.size() > MOST_IDS) {
      return Optional.empty();
    }
    List<Fetched> all = new ArrayList<>();
    for (String id : ids) {
      Optional<Fetched> fetched = one(snapshot, table, list, id);
      if (fetched.isEmpty()) {
        return Optional.empty();
      }
      all.add(fetched.get());
    }
    return Optional.of(all);
  }

  /** Nothing if Snap refuses the entity or one of its parents. */
  static Optional<Fetched> one(Snapshot snapshot, String table, Endpoint list, String id)
      throws SnapException, InterruptedException {
    Endpoint.Link owner = list.owner();
    if (owner == null || !PLAIN_ID.matcher(id).matches()) {
      return Optional.empty();
    }
    Pages pages = Pages.ofEntity(snapshot, table, list, id);
    List<Item> items = pages.refusal().isPresent() ? List.of() : pages.items();
    String ownerId = items.size() == 1 ? items.get(0).scalars().get(owner.column()) : null;
    if (ownerId == null) {
      return Optional.empty();
    }
    Map<String, String> ids = new HashMap<>(Map.of(owner.column(), ownerId));
    if (owner.list() != null) {
      Optional<Fetched> parent = one(snapshot, table, owner.list(), ownerId);
      if (parent.isEmpty()) {
        return Optional.empty();
      }
      ids.putAll(parent.get().ids());
    }
    return Optional.of(new Fetched(items.get(0), ids));
  }

  static Set<String> owners(List<Fetched> entities, String column) {
    Set<String> owners = new TreeSet<>();
    entities.forEach(entity -> owners.add(Objects.requireNonNull(entity.ids().get(column))));
    return owners;
  }
}
