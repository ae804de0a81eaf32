package snapchatads.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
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
  private static final int MOST_IDS = 2000;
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
    call.allowOnly(List.of("limit", "cursor", "with_ad_accounts"));
    boolean nested = call.flag("with_ad_accounts");
    PageSlice<Entity> page = page(call, visible(call, world.all(EntityKind.ORGANIZATION)));
    List<JsonFields> items =
        page.items().stream()
            .map(
                org ->
                    EntityFields.of(org, Set.of())
                        .and(nested ? nestedAccounts(call, org) : JsonFields.NONE))
            .toList();
    return SimReply.items("organizations", "organization", items, page.paging());
  }

  static SimReply byId(Call call, Entity entity) {
    call.allowOnly(viewParameters(entity.kind(), true));
    if (visible(call, List.of(entity)).isEmpty()) {
      throw Refusal.notFound(call);
    }
    return reply(call, entity.kind(), List.of(entity), Set.of(), JsonFields.NONE);
  }

  /** Serves what follows an entity's own path. */
  static SimReply under(Call call, Entity owner, String rest) {
    if (rest.equals("external_changelogs") && owner.kind().hasChangelog()) {
      call.allowOnly(List.of("limit", "cursor"));
      PageSlice<JsonFields> page = page(call, AuditLog.of(owner));
      return SimReply.items("changelogs", "changelog", page.items(), page.paging());
    }
    if (owner.isDeleted() || !owner.isListed()) {
      throw Refusal.notFound(call);
    }

    for (EntityKind kind : owner.kind().lists()) {
      if (rest.equals(kind.plural)) {
        return list(call, owner, kind);
      }
      if (rest.equals("get_" + kind.plural + "_by_ids")
          && kind.isSortable()
          && owner.kind() == EntityKind.AD_ACCOUNT) {
        return batch(call, owner, kind);
      }
      if (kind == EntityKind.INVOICE && rest.startsWith("invoices/")) {
        return invoice(call, owner, rest.substring("invoices/".length()));
      }
    }
    throw Refusal.notFound(call);
  }

  private static SimReply list(Call call, Entity owner, EntityKind kind) {
    call.allowOnly(listParameters(owner, kind));
    List<Entity> all = visible(call, owner.list(kind));
    all =
        kind == EntityKind.TRANSACTION
            ? transactions(call, owner, all)
            : filteredAndSorted(call, kind, all);
    if (kind == EntityKind.FEED_UPLOAD) {
      all = all.subList(Math.max(0, all.size() - UPLOADS_KEPT), all.size());
    }
    PageSlice<Entity> page = page(call, all);
    JsonFields besides = page.paging();
    if (kind == EntityKind.TRANSACTION) {
      besides = besides.and("organization_id", owner.id());
    }
    boolean ownerHidden = kind == EntityKind.PIXEL && owner.kind() == EntityKind.ORGANIZATION;
    return reply(
        call, kind, page.items(), ownerHidden ? Set.of("ad_account_id") : Set.of(), besides);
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

  private static List<String> listParameters(Entity owner, EntityKind kind) {
    var allowed = new ArrayList<>(viewParameters(kind, owner.kind() == EntityKind.AD_ACCOUNT));
    if (kind.takesLimit()) {
      allowed.addAll(List.of("limit", "cursor"));
    }
    if (kind.isSortable()) {
      allowed.add("sort");
    }
    allowed.addAll(
        switch (kind) {
          case CREATIVE -> List.of("type", "review_status");
          case MEDIA -> List.of("type");
          case TRANSACTION -> List.of("start_time", "end_time", "ad_account_id");
          default -> List.of();
        });
    return allowed;
  }

  private static List<Entity> visible(Call call, List<Entity> all) {
    boolean deletedToo = call.flag(READ_DELETED);
    return all.stream().filter(e -> e.isListed() && (deletedToo || !e.isDeleted())).toList();
  }

  private static List<Entity> filteredAndSorted(Call call, EntityKind kind, List<Entity> all) {
    if (!call.has("sort")) {
      return all.stream()
          .filter(e -> matches(call, "type", e, "type"))
          .filter(e -> matches(call, "review_status", e, "review_status"))
          .toList();
    }
    if (call.flag(READ_DELETED) || call.has("type") || call.has("review_status")) {
      throw Refusal.badRequest("sort cannot be combined with a filter or " + READ_DELETED);
    }
    String sort =
        kind == EntityKind.MEDIA
            ? call.choice("sort", "created_at-desc")
            : call.choice("sort", "created_at-desc", "updated_at-desc");
    Function<Entity, Instant> key = sort.startsWith("created") ? Entity::created : Entity::updated;
    return all.stream().sorted(Comparator.comparing(key).reversed()).toList();
  }

  /** Snap states no default range; a short one shows up a client that relies on it. */
  private static List<Entity> transactions(Call call, Entity organization, List<Entity> all) {
    Instant now = organization.world().now();
    Instant start = utcTime(call, "start_time", now.minus(Duration.ofDays(30)));
    Instant end = utcTime(call, "end_time", now);
    return all.stream()
        .filter(e -> !e.created().isBefore(start) && e.created().isBefore(end))
        .filter(e -> matches(call, "ad_account_id", e, "account_id"))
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

  private static boolean matches(Call call, String parameter, Entity entity, String field) {
    if (!call.has(parameter)) {
      return true;
    }
    var text = new ByteArrayOutputStream();
    try {
      EntityFields.of(entity, Set.of()).writeObject(text);
      return texts(text.toString(UTF_8), field, 1).contains(call.parameter(parameter));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The values of the fields of one name, at one depth of a JSON text. */
  private static List<String> texts(String json, String field, int depth) throws IOException {
    var found = new ArrayList<String>();
    try (JsonParser parser = JsonFields.JSON.createParser(json)) {
      while (parser.nextValue() != null) {
        if (field.equals(parser.currentName())
            && parser.getParsingContext().getNestingDepth() == depth) {
          found.add(parser.getText());
        }
      }
    }
    return found;
  }

  private static SimReply batch(Call call, Entity account, EntityKind kind) {
    call.allowOnly(viewParameters(kind, false));
    List<String> ids;
    try {
      ids = texts(call.body(), "id", 3);
    } catch (IOException e) {
      throw Refusal.badRequest("The body is not JSON");
    }
    if (ids.isEmpty() || ids.size() > MOST_IDS) {
      throw Refusal.badRequest("entity_ids must hold from 1 to " + MOST_IDS + " ids");
    }
    Set<String> wanted = Set.copyOf(ids);
    List<Entity> found = account.list(kind).stream().filter(e -> wanted.contains(e.id())).toList();
    return reply(call, kind, visible(call, found), Set.of(), JsonFields.NONE);
  }

  private static SimReply invoice(Call call, Entity account, String id) {
    call.allowOnly(List.of("include_pdf"));
    Entity invoice =
        visible(call, account.list(EntityKind.INVOICE)).stream()
            .filter(e -> e.id().equals(id))
            .findFirst()
            .orElseThrow(() -> Refusal.notFound(call));
    JsonFields fields = EntityFields.of(invoice, Set.of());
    if (call.flag("include_pdf")) {
      fields = fields.and("invoice_content", "%PDF-1.4".getBytes(UTF_8));
    }
    return SimReply.items("invoices", "invoice", List.of(fields), JsonFields.NONE);
  }

  private static JsonFields nestedAccounts(Call call, Entity organization) {
    return json -> {
      json.writeArrayFieldStart("ad_accounts");
      for (Entity account : visible(call, organization.list(EntityKind.AD_ACCOUNT))) {
        EntityFields.nested(account).writeObject(json);
      }
      json.writeEndArray();
    };
  }

  private static <T> PageSlice<T> page(Call call, List<T> all) {
    return PageSlice.of(call, all, PageSlice.limit(call, 1, MOST_ROWS, MOST_ROWS));
  }

  private static SimReply reply(
      Call call, EntityKind kind, List<Entity> entities, Set<String> hidden, JsonFields besides) {
    Set<String> leftOut =
        kind == EntityKind.AD_SQUAD && !call.flag(PLACEMENT) ? Set.of("placement_v2") : hidden;
    List<JsonFields> items =
        entities.stream().map(entity -> EntityFields.of(entity, leftOut)).toList();
    return SimReply.items(kind.plural, kind.singular, items, besides);
  }
}
