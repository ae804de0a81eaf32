package snapchatads.tables.accounts;

import java.lang.ref.SoftReference;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.cache.ReadCache.Slot;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.EntityById;
import snapchatads.tables.lists.JsonText;
import snapchatads.tables.lists.RawEntity;

/** The names and parents of one account's entities of one level, deleted ones included. */
public final class EntityNames {
  /** An entity's name and the levels above it. Its own level and those below are null. */
  public record Ancestry(
      @Nullable String name,
      @Nullable String adSquadId,
      @Nullable String adSquadName,
      @Nullable String campaignId,
      @Nullable String campaignName) {}

  private record AccountLevel(String accountId, Level level) {}

  /** Lets the names go when the heap is short, since the kept pages can give them again. */
  private static final class Holder {
    final ReentrantLock lock = new ReentrantLock();
    SoftReference<EntityNames> names = new SoftReference<>(null);
  }

  private static final Slot<Map<AccountLevel, Holder>> HOLDERS = new Slot<>(ConcurrentHashMap::new);
  public static final Ancestry UNKNOWN = new Ancestry(null, null, null, null, null);

  private final Map<String, Ancestry> entries = new HashMap<>();
  private final Map<String, Integer> countsByCampaign = new HashMap<>();
  private final Set<String> deleted = new TreeSet<>();
  private final Set<String> dynamic = new TreeSet<>();

  private EntityNames() {}

  public static EntityNames of(ReadCache cache, Account account, Level level)
      throws SnapException, InterruptedException {
    if (level != Level.AD_ACCOUNT) {
      return of(cache, account.id(), level);
    }
    EntityNames itself = new EntityNames();
    itself.add(account.id(), new Ancestry(account.name(), null, null, null, null));
    return itself;
  }

  /** All null for an entity that is not listed. */
  public Ancestry find(String id) {
    return entries.getOrDefault(id, UNKNOWN);
  }

  public Set<String> ids() {
    return Collections.unmodifiableSet(entries.keySet());
  }

  public Set<String> deletedIds() {
    return Collections.unmodifiableSet(deleted);
  }

  /** The ads that show products from a catalog. */
  public Set<String> dynamicIds() {
    return Collections.unmodifiableSet(dynamic);
  }

  /** Whether an entity lies under a campaign or ad squad. All lie under the account. */
  public boolean isUnder(String id, Level level, String parentId) {
    Ancestry entry = find(id);
    return level == Level.AD_ACCOUNT
        || parentId.equals(level == Level.CAMPAIGN ? entry.campaignId() : entry.adSquadId());
  }

  public int size() {
    return entries.size();
  }

  /** How many of the entities lie under a campaign. */
  public int countIn(String campaignId) {
    return countsByCampaign.getOrDefault(campaignId, 0);
  }

  /** The campaign of an ad squad, which Snap leaves out of ads. */
  public static @Nullable String campaignOf(
      ReadCache cache, Map<String, String> ids, @Nullable String adSquadId)
      throws SnapException, InterruptedException {
    if (adSquadId == null) {
      return null;
    }
    String accountId = Objects.requireNonNull(ids.get("ad_account_id"));
    Ancestry adSquad = of(cache, accountId, Level.AD_SQUAD).entries.get(adSquadId);
    if (adSquad != null) {
      return adSquad.campaignId();
    }
    // The ad squad may be newer than its list.
    return EntityById.one(cache, "ad_squads", Level.AD_SQUAD.endpoint(), adSquadId)
        .map(fetched -> fetched.ids().get("campaign_id"))
        .orElse(null);
  }

  private static EntityNames of(ReadCache cache, String accountId, Level level)
      throws SnapException, InterruptedException {
    Holder holder =
        cache.get(HOLDERS).computeIfAbsent(new AccountLevel(accountId, level), key -> new Holder());
    holder.lock.lockInterruptibly();
    try {
      EntityNames names = holder.names.get();
      if (names == null) {
        names = build(cache, accountId, level);
        holder.names = new SoftReference<>(names);
      }
      return names;
    } finally {
      holder.lock.unlock();
    }
  }

  private static EntityNames build(ReadCache cache, String accountId, Level level)
      throws SnapException, InterruptedException {
    Level above = level == Level.AD ? Level.AD_SQUAD : Level.CAMPAIGN;
    EntityNames parents =
        level == Level.AD || level == Level.AD_SQUAD
            ? of(cache, accountId, above)
            : new EntityNames();
    Map<String, String> sharedIds = new HashMap<>();
    EntityNames names = new EntityNames();
    CachedList.ofList(cache, level.table(), level.endpoint(), Map.of("ad_account_id", accountId))
        .forEach(
            parser -> {
              Map<String, String> fields = JsonText.scalars(parser);
              String name = fields.get("name");
              String parentId =
                  sharedIds.computeIfAbsent(fields.get(above.idColumn()), Function.identity());
              Ancestry parent = parents.entries.getOrDefault(parentId, UNKNOWN);
              if (Boolean.parseBoolean(fields.get("deleted"))) {
                names.deleted.add(RawEntity.idIn(fields));
              }
              if ("DYNAMIC".equalsIgnoreCase(fields.get("render_type"))) {
                names.dynamic.add(RawEntity.idIn(fields));
              }
              names.add(
                  RawEntity.idIn(fields),
                  level == Level.AD
                      ? new Ancestry(
                          name, parentId, parent.name(), parent.campaignId(), parent.campaignName())
                      : new Ancestry(name, null, null, parentId, parent.name()));
            });
    return names;
  }

  private void add(String id, Ancestry entry) {
    if (entries.putIfAbsent(id, entry) == null && entry.campaignId() != null) {
      countsByCampaign.merge(entry.campaignId(), 1, Integer::sum);
    }
  }
}
