package snapchatads.demo.world;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import snapchatads.demo.http.JsonFields;

/**
 * An organization, account, campaign or anything else with an id. Methods that take an id return
 * that entity and add it if it is new, with any level missing in between; the other changing
 * methods return this one. Days are written {@code 2026-03-02}.
 */
public final class Entity {
  private static final Instant LONG_AGO = Instant.ofEpochSecond(1_577_836_800); // 2020-01-01

  /** An entry of an audit log: the fields that one edit changed, each with its values. */
  public record LoggedEdit(Instant at, JsonFields records) {}

  public final int ordinal;
  public final long seed;
  public final EntityNumbers ledger = new EntityNumbers();

  /** The edits in its audit log, oldest first. */
  public final List<LoggedEdit> loggedEdits = new CopyOnWriteArrayList<>();

  /** An ad's creative, a creative's ad, a role's member or a transaction's account. */
  public volatile @Nullable Entity partner;

  private final World world;
  private final EntityKind kind;
  private final String id;
  private final @Nullable Entity parent;
  private final Map<EntityKind, List<Entity>> below = new HashMap<>();
  private volatile String name;
  private volatile Instant created;
  private volatile Instant updated;
  private volatile ZoneId zone = ZoneId.of("America/Los_Angeles");
  private volatile Map<String, JsonFields> edits = Map.of();
  private volatile boolean deleted;
  private volatile boolean listed = true;

  Entity(World world, EntityKind kind, String id, @Nullable Entity parent, int ordinal, long seed) {
    this.world = world;
    this.kind = kind;
    this.id = id;
    this.parent = parent;
    this.ordinal = ordinal;
    this.seed = seed;
    name = kind.singular + " " + id;
    created = parent == null ? LONG_AGO : parent.created;
    updated = created;
  }

  public EntityKind kind() {
    return kind;
  }

  public String id() {
    return id;
  }

  public String name() {
    return name;
  }

  public Instant created() {
    return created;
  }

  public Instant updated() {
    return updated;
  }

  public @Nullable Entity parent() {
    return parent;
  }

  /** This entity or the one above it that is of the given kind. */
  public Optional<Entity> above(EntityKind wanted) {
    return kind == wanted
        ? Optional.of(this)
        : parent == null ? Optional.empty() : parent.above(wanted);
  }

  /** The zone of its account. */
  public ZoneId zone() {
    return kind == EntityKind.AD_ACCOUNT || parent == null ? zone : parent.zone();
  }

  /** The currency of its account, which follows from the zone. */
  public String currency() {
    return Market.of(zone()).currency();
  }

  public boolean isDeleted() {
    return deleted || (parent != null && parent.isDeleted());
  }

  public boolean isListed() {
    return listed;
  }

  /** What Snap's list of a kind holds under this entity, with the deleted and unlisted ones. */
  public List<Entity> list(EntityKind wanted) {
    List<Entity> all;
    synchronized (below) {
      all = List.copyOf(below.getOrDefault(wanted, List.of()));
    }
    boolean ownLevelOnly = wanted == EntityKind.ROLE;
    return ownLevelOnly ? all.stream().filter(role -> equals(role.parent)).toList() : all;
  }

  public Entity account(String id) {
    return child(EntityKind.AD_ACCOUNT, id);
  }

  public Entity campaign(String id) {
    return child(EntityKind.CAMPAIGN, id);
  }

  public Entity adSquad(String id) {
    return child(EntityKind.AD_SQUAD, id);
  }

  public Entity ad(String id) {
    return child(EntityKind.AD, id);
  }

  public Entity child(EntityKind wanted, String id) {
    synchronized (world) {
      return world.find(wanted, id).orElseGet(() -> add(wanted, id));
    }
  }

  public Entity named(String name) {
    this.name = name;
    return this;
  }

  /** Sets an account's zone. */
  public Entity inZone(String zone) {
    this.zone = ZoneId.of(zone);
    return this;
  }

  /** Without this an entity is as old as its parent, and an organization dates from 2020. */
  public Entity createdAt(Instant time) {
    created = time;
    return editedAt(time);
  }

  public Entity createdOn(String day) {
    return createdAt(startOf(day));
  }

  /** Moves {@code updated_at}, which no other change does. */
  public Entity editedAt(Instant time) {
    updated = time;
    return this;
  }

  public Entity editedOn(String day) {
    return editedAt(startOf(day));
  }

  /** Deletes it and all below it. Their stats stay. */
  public Entity delete() {
    deleted = true;
    return this;
  }

  /** Takes it out of every list. Its stats stay. */
  public Entity unlist() {
    listed = false;
    return this;
  }

  /** Makes it appear in another entity's list too, as a shared segment or pixel does. */
  public Entity shareWith(Entity other) {
    other.include(this);
    return this;
  }

  /** Sets a field of Snap's reply to a string, number, boolean or null. It changes no stats. */
  public Entity set(String field, @Nullable Object value) {
    return edit(field, JsonFields.of(field, value));
  }

  /** Sets a field of Snap's reply to a JSON text, sent as it is. */
  public Entity setJson(String field, String text) {
    return edit(
        field,
        json -> {
          json.writeFieldName(field);
          json.writeRawValue(text);
        });
  }

  public Entity remove(String field) {
    return edit(field, JsonFields.NONE);
  }

  private synchronized Entity edit(String name, JsonFields field) {
    var changed = new LinkedHashMap<>(edits);
    changed.put(name, field);
    edits = changed;
    return this;
  }

  /** Gives every ad below (a new one if there is none) generated numbers, both days included. */
  public Entity delivers(String firstDay, String lastDay) {
    first(EntityKind.AD);
    for (Entity ad : ads()) {
      ad.ledger.flight =
          Flight.of(ad.seed, LocalDate.parse(firstDay), LocalDate.parse(lastDay), true);
    }
    return this;
  }

  /** Gives an ad another creative. The days before this one still count for the one that it had. */
  public Entity showsFrom(String day, Entity creative) {
    long first = LocalDate.parse(day).toEpochDay();
    ledger.formerCreatives.put(first - 1, creativeOn(first - 1));
    partner = creative;
    return this;
  }

  public Entity creativeOn(long day) {
    Map.Entry<Long, Entity> former = ledger.formerCreatives.ceilingEntry(day);
    return former != null ? former.getValue() : Objects.requireNonNull(partner);
  }

  /** Short for {@code on(day).set("spend", micro)}. */
  public Entity spends(String day, long micro) {
    on(day).set("spend", micro);
    return this;
  }

  /** The numbers of one of the account's days, to be set or restated. */
  public Restatement on(String day) {
    return new Restatement(
        this, startOf(day), SnapTimes.start(LocalDate.parse(day).plusDays(1), zone()));
  }

  /** Like {@link #on}, but all that is set falls in the hour that starts at this instant. */
  public Restatement inHour(Instant start) {
    return new Restatement(this, start, start.plusSeconds(3600));
  }

  @Override
  public String toString() {
    return kind.singular + " " + id;
  }

  public World world() {
    return world;
  }

  /** The fields that were set or removed by hand, by name. */
  public Map<String, JsonFields> edits() {
    return edits;
  }

  public List<Entity> ads() {
    return kind == EntityKind.AD ? List.of(this) : list(EntityKind.AD);
  }

  /** This entity or the first one of a kind below it, added if there is none. */
  public Entity first(EntityKind wanted) {
    List<Entity> all = kind == wanted ? List.of(this) : list(wanted);
    return all.isEmpty() ? add(wanted, null) : all.get(0);
  }

  public Entity add(EntityKind wanted, @Nullable String id) {
    if (!kind.lists().contains(wanted)) {
      throw new IllegalArgumentException(this + " cannot hold " + wanted.plural);
    }
    Entity holder =
        switch (wanted) {
          case AD_SQUAD -> first(EntityKind.CAMPAIGN);
          case AD -> first(EntityKind.AD_SQUAD);
          default -> this;
        };
    Entity added = world.add(wanted, id, holder);
    if (wanted == EntityKind.AD) {
      Entity creative =
          world.add(EntityKind.CREATIVE, null, above(EntityKind.AD_ACCOUNT).orElseThrow());
      creative.partner = added;
      added.partner = creative;
    }
    return added;
  }

  void include(Entity entity) {
    synchronized (below) {
      below.computeIfAbsent(entity.kind, unused -> new ArrayList<>()).add(entity);
    }
  }

  private Instant startOf(String day) {
    return LocalDate.parse(day).atStartOfDay(zone()).toInstant();
  }
}
