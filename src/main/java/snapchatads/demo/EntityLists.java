package snapchatads.demo;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.http.PageSlice;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.samples.AuditLog;
import snapchatads.demo.samples.EntityFields;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;

/** Serves lists of entities, and single ones by id. */
final class EntityLists {
  private static final String READ_DELETED = "read_deleted_entities";
  private static final String PLACEMENT = "return_placement_v2";
  private static final int MOST_ROWS = 1000;

  private static final int UPLOADS_KEPT = 200;

  private EntityLists() {}

  static SimReply ofUser(Call call, World world, String rest) {
    if (rest.isEmpty()) {
      call.allowOnly(List.of());
      return SimReply.envelope(200, EntityFields.user());
    }
    if (!rest.equals("organizations")) {
      throw Refusal.notFound(call);
    }
    call.allowOnly(List.of("limit", "cursor"));
    PageSlice<Entity> page = page(call, visible(call, world.all(EntityKind.ORGANIZATION)));
    return reply(call, EntityKind.ORGANIZATION, page.items(), page.paging());
  }

  static SimReply byId(Call call, Entity entity) {
    call.allowOnly(viewParameters(entity.kind(), true));
    if (visible(call, List.of(entity)).isEmpty()) {
      throw Refusal.notFound(call);
    }
    return reply(call, entity.kind(), List.of(entity), JsonFields.NONE);
  }

  static SimReply changelogs(Call call, Entity entity) {
    call.allowOnly(List.of("limit", "cursor"));
    PageSlice<JsonFields> page = page(call, AuditLog.of(entity));
    return SimReply.items("changelogs", "changelog", page.items(), page.paging());
  }

  /** Serves the list whose name follows an entity's own path. */
  static SimReply under(Call call, Entity owner, String rest) {
    if (owner.isDeleted() || !owner.isListed()) {
      throw Refusal.notFound(call);
    }

    return EntityKind.withPlural(rest)
        .filter(owner.kind().lists()::contains)
        .map(kind -> list(call, owner, kind))
        .orElseThrow(() -> Refusal.notFound(call));
  }

  private static SimReply list(Call call, Entity owner, EntityKind kind) {
    List<String> allowed = viewParameters(kind, owner.kind() == EntityKind.AD_ACCOUNT);
    if (kind.takesLimit()) {
      allowed.addAll(List.of("limit", "cursor"));
    }
    if (kind == EntityKind.TRANSACTION) {
      allowed.addAll(List.of("start_time", "end_time", "ad_account_id"));
    }
    call.allowOnly(allowed);
    List<Entity> all = visible(call, owner.list(kind));
    if (kind == EntityKind.TRANSACTION) {
      all = transactions(call, owner, all);
    } else if (kind == EntityKind.FEED_UPLOAD) {
      all = all.subList(Math.max(0, all.size() - UPLOADS_KEPT), all.size());
    }
    PageSlice<Entity> page = page(call, all);
    JsonFields besides = page.paging();
    if (kind == EntityKind.TRANSACTION) {
      besides = besides.and("organization_id", owner.id());
    }
    return reply(call, kind, page.items(), besides);
  }

  private static List<String> viewParameters(EntityKind kind, boolean mayReadDeleted) {
    var allowed = new ArrayList<String>();
    if (mayReadDeleted && kind.outlivesDeletion()) {
      allowed.add(READ_DELETED);
    }
    if (kind == EntityKind.AD_SQUAD) {
      allowed.addAll(List.of(PLACEMENT, "targeting_v2"));
    }
    return allowed;
  }

  private static List<Entity> visible(Call call, List<Entity> all) {
    boolean deletedToo = call.flag(READ_DELETED);
    return all.stream().filter(e -> e.isListed() && (deletedToo || !e.isDeleted())).toList();
  }

  /** Snap states no default range; a short one shows up a client that relies on it. */
  private static List<Entity> transactions(Call call, Entity organization, List<Entity> all) {
    Instant now = organization.world().now();
    Instant start = utcTime(call, "start_time", now.minus(Duration.ofDays(30)));
    Instant end = utcTime(call, "end_time", now);
    return all.stream()
        .filter(e -> !e.created().isBefore(start) && e.created().isBefore(end))
        .filter(
            e ->
                !call.has("ad_account_id")
                    || EntityFields.tree(e)
                        .path("account_id")
                        .asText()
                        .equals(call.parameter("ad_account_id")))
        .toList();
  }

  private static Instant utcTime(Call call, String name, Instant otherwise) {
    try {
      return call.has(name)
          ? LocalDateTime.parse(call.parameter(name)).toInstant(ZoneOffset.UTC)
          : otherwise;
    } catch (DateTimeParseException e) {
      throw Refusal.invalid(name, call.parameter(name));
    }
  }

  private static <T> PageSlice<T> page(Call call, List<T> all) {
    return PageSlice.of(call, all, PageSlice.limit(call, 1, MOST_ROWS, MOST_ROWS));
  }

  private static SimReply reply(
      Call call, EntityKind kind, List<Entity> entities, JsonFields besides) {
    Set<String> leftOut =
        kind == EntityKind.AD_SQUAD && !call.flag(PLACEMENT) ? Set.of("placement_v2") : Set.of();
    List<JsonFields> items =
        entities.stream().map(entity -> EntityFields.of(entity, leftOut)).toList();
    return SimReply.items(kind.plural, kind.singular, items, besides);
  }
}
