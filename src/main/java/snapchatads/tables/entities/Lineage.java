package snapchatads.tables.entities;

import java.lang.ref.SoftReference;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import snapchatads.api.SnapException;
import snapchatads.tables.Snapshot;

/** The names and parents of one account's entities of one level, deleted ones included. */
public final class Lineage {
  /** An entity's name and the levels above it. Its own level and those below are null. */
  public record Entry(
      @Nullable String name,
      @Nullable String adSquadId,
      @Nullable String adSquadName,
      @Nullable String campaignId,
      @Nullable String campaignName) {}

  private record Key(String accountId, Level level) {}

  /** Lets a lineage go when the heap is short, since the kept pages can give it again. */
  private static final class Holder {
    final ReentrantLock lock = new ReentrantLock();
    SoftReference<Lineage> lineage = new SoftReference<>(null);
  }

  private static final Entry UNKNOWN = new Entry(null, null, null, null, null);

  private final Map<String, Entry> entries = new HashMap<>();
  private final Map<String, Integer> countsByCampaign = new HashMap<>();

  private final Set<String> deleted = new TreeSet<>();

  private Lineage() {}

  public static Lineage of(Snapshot snapshot, Account account, Level level)
      throws SnapException, InterruptedException {
    if (level != Level.AD_ACCOUNT) {
      return of(snapshot, account.id(), level);
    }
    Lineage itself = new Lineage();
    itself.add(account.id(), new Entry(account.name(), null, null, null, null));
    return itself;
  }

  public @Nullable Entry find(String id) {
    return entries.get(id);
  }

  public Set<String> ids() {
    return Collections.unmodifiableSet(entries.keySet());
  }

  public Set<String> deletedIds() {
    return Collections.unmodifiableSet(deleted);
  }

  /** Whether an entity lies under a campaign or ad squad. All lie under the account. */
  public boolean isUnder(String id, Level level, String parentId) {
    Entry entry = entries.getOrDefault(id, UNKNOWN);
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
  static @Nullable String campaignOf(
      Snapshot snapshot, Map<String, String> ids, @Nullable String adSquadId)
      throws SnapException, InterruptedException {
    if (adSquadId == null) {
      return null;
    }
    String accountId = Objects.requireNonNull(ids.get("ad_account_id"));
    Entry adSquad = of(snapshot, accountId, Level.AD_SQUAD).find(adSquadId);
    if (adSquad != null) {
      return adSquad.campaignId();
    }
    // The ad squad may be newer than its list.
    return Fetched.one(snapshot, "ad_squads", Level.AD_SQUAD.endpoint(), adSquadId)
        .map(fetched -> fetched.ids().get("campaign_id"))
        .orElse(null);
  }

  private static Lineage of(Snapshot snapshot, String accountId, Level level)
      throws SnapException, InterruptedException {
    Holder holder = snapshot.once(new Key(accountId, level), Holder.class, Holder::new);
    holder.lock.lockInterruptibly();
    try {
      Lineage lineage = holder.lineage.get();
      if (lineage == null) {
        lineage = build(snapshot, accountId, level);
        holder.lineage = new SoftReference<>(lineage);
      }
      return lineage;
    } finally {
      holder.lock.unlock();
    }
  }

  private static Lineage build(Snapshot snapshot, String accountId, Level level)
      throws SnapException, InterruptedException {
    Level above = level == Level.AD ? Level.AD_SQUAD : Level.CAMPAIGN;
    Lineage parents = level == Level.CAMPAIGN ? new Lineage() : of(snapshot, accountId, above);
    Map<String, String> sharedIds = new HashMap<>();
    Lineage lineage = new Lineage();
    Pages.ofList(snapshot, level.stem() + "s", level.endpoint(), Map.of("ad_account_id", accountId))
        .forEach(
            parser -> {
              Map<String, String> fields = JsonText.scalars(parser);
              String name = fields.get("name");
              String parentId =
                  sharedIds.computeIfAbsent(fields.get(above.idColumn()), Function.identity());
              Entry parent = parents.entries.getOrDefault(parentId, UNKNOWN);
              if (Boolean.parseBoolean(fields.get("deleted"))) {
                lineage.deleted.add(Item.idIn(fields));
              }
              lineage.add(
                  Item.idIn(fields),
                  level == Level.AD
                      ? new Entry(
                          name, parentId, parent.name(), parent.campaignId(), parent.campaignName())
                      : new Entry(name, null, null, parentId, parent.name()));
            });
    return lineage;
  }

  private void add(String id, Entry entry) {
    if (entries.putIfAbsent(id, entry) == null && entry.campaignId() != null) {
      countsByCampaign.merge(entry.campaignId(), 1, Integer::sum);
    }
  }
}
