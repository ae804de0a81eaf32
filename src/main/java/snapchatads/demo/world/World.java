package snapchatads.demo.world;

import java.time.Instant;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What the simulator serves: organizations, all that they hold, and a clock. Generate one with
 * {@link WorldPlan} or start {@linkplain #empty empty}; either may be changed while it is served.
 *
 * <pre>{@code
 * World world = World.empty().setNow("2026-03-10T12:00:00Z");
 * world.account("a1").inZone("Europe/Oslo").campaign("old").spends("2026-03-02", 4_500_000);
 * }</pre>
 */
public final class World {
  private final long seed;
  private final Map<EntityKind, Map<String, Entity>> entities = new EnumMap<>(EntityKind.class);
  private final Set<String> metricsSetByHand = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Instant stoppedAt;

  public World(long seed) {
    this.seed = seed;
  }

  /** A world with nothing in it, on the real clock. */
  public static World empty() {
    return new World(0);
  }

  public Instant now() {
    Instant stopped = stoppedAt;
    return stopped == null ? Instant.now() : stopped;
  }

  /** Stops the clock at an instant. There are no numbers after it. */
  public World setNow(Instant now) {
    stoppedAt = now;
    return this;
  }

  public World setNow(String now) {
    return setNow(Instant.parse(now));
  }

  /** The organization with this id, added if it is new. */
  public synchronized Entity organization(String id) {
    return find(EntityKind.ORGANIZATION, id)
        .orElseGet(() -> add(EntityKind.ORGANIZATION, id, null));
  }

  /** The account with this id, added to the first organization (or to "org") if it is new. */
  public synchronized Entity account(String id) {
    List<Entity> organizations = all(EntityKind.ORGANIZATION);
    return find(EntityKind.AD_ACCOUNT, id)
        .orElseGet(
            () ->
                (organizations.isEmpty() ? organization("org") : organizations.get(0)).account(id));
  }

  /** Every entity of a kind, oldest first, with the deleted and unlisted ones. */
  public synchronized List<Entity> all(EntityKind kind) {
    return List.copyOf(byId(kind).values());
  }

  public synchronized Optional<Entity> find(EntityKind kind, String id) {
    return Optional.ofNullable(byId(kind).get(id));
  }

  /** The entity whose own path a request's path starts with. */
  public Optional<Entity> addressedBy(List<String> path) {
    return path.size() < 2
        ? Optional.empty()
        : EntityKind.withPlural(path.get(0))
            .filter(EntityKind::hasOwnPath)
            .flatMap(kind -> find(kind, path.get(1)));
  }

  /** Adds an entity; without an id it gets one in the style of its kind. */
  public synchronized Entity add(EntityKind kind, @Nullable String id, @Nullable Entity parent) {
    int ordinal = byId(kind).size();
    long own = SeededRandom.hash(SeededRandom.hash(seed, kind.plural.hashCode()), ordinal);
    var entity = new Entity(this, kind, id == null ? newId(kind, own) : id, parent, ordinal, own);
    byId(kind).put(entity.id(), entity);
    for (Entity above = parent; above != null; above = above.parent()) {
      above.include(entity);
    }
    return entity;
  }

  Set<String> metricsSetByHand() {
    return metricsSetByHand;
  }

  private Map<String, Entity> byId(EntityKind kind) {
    return entities.computeIfAbsent(kind, unused -> new LinkedHashMap<>());
  }

  private static String newId(EntityKind kind, long seed) {
    String digits = String.valueOf(1_000_000_000_000_000L + (seed >>> 12));
    return switch (kind) {
      case SEGMENT -> digits;
      case CUSTOM_CONVERSION -> "0" + digits.substring(1);
      default -> new UUID(seed, SeededRandom.hash(seed, 0)).toString();
    };
  }
}
