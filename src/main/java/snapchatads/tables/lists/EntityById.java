package snapchatads.tables.lists;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import snapchatads.api.error.SnapException;
import snapchatads.tables.cache.ReadCache;

/**
 * An entity fetched by its id.
 *
 * @param ids the ids of its parents by column, up to its account or organization
 */
public record EntityById(RawEntity item, Map<String, String> ids) {
  /** With more ids than this, whole lists usually take fewer requests. */
  private static final int MOST_IDS = 20;

  private static final Pattern PLAIN_ID = Pattern.compile("[\\w-]{1,100}");

  /** All of the entities, or nothing if any of them has to be looked for in the lists. */
  public static Optional<List<EntityById>> all(
      ReadCache cache, String table, ListEndpoint list, Set<String> ids)
      throws SnapException, InterruptedException {
    if (list.owner() == null || ids.size() > MOST_IDS) {
      return Optional.empty();
    }
    List<EntityById> all = new ArrayList<>();
    for (String id : ids) {
      Optional<EntityById> fetched = one(cache, table, list, id);
      if (fetched.isEmpty()) {
        return Optional.empty();
      }
      all.add(fetched.get());
    }
    return Optional.of(all);
  }

  /** Nothing if Snap refuses the entity or one of its parents. */
  public static Optional<EntityById> one(
      ReadCache cache, String table, ListEndpoint list, String id)
      throws SnapException, InterruptedException {
    ListEndpoint.Link owner = list.owner();
    if (owner == null || !PLAIN_ID.matcher(id).matches()) {
      return Optional.empty();
    }
    CachedList pages = new CachedList(cache, list.single(cache, table, id), list.holdsPasswords());
    List<RawEntity> items = pages.refusal().isPresent() ? List.of() : pages.items();
    String ownerId = items.size() == 1 ? items.get(0).scalars().get(owner.column()) : null;
    if (ownerId == null) {
      return Optional.empty();
    }
    Map<String, String> ids = new HashMap<>(Map.of(owner.column(), ownerId));
    if (owner.list() != null) {
      Optional<EntityById> parent = one(cache, table, owner.list(), ownerId);
      if (parent.isEmpty()) {
        return Optional.empty();
      }
      ids.putAll(parent.get().ids());
    }
    return Optional.of(new EntityById(items.get(0), ids));
  }

  public static Set<String> owners(List<EntityById> entities, String column) {
    Set<String> owners = new TreeSet<>();
    entities.forEach(entity -> owners.add(Objects.requireNonNull(entity.ids().get(column))));
    return owners;
  }
}
