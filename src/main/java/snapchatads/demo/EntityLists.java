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

/** Serves lists of entities, and single ones by id. */
final class EntityLists {
  private static final String READ_DELETED = "read_deleted_entities";
  private static final String PLACEMENT = "return_placement_v2";
  private static final int MOST_ROWS = 1000;
  private static final int MOST_IDS = 2000;

  private EntityLists() {}

  static Reply ofUser(Call call, World world, String rest) {
    if (rest.isEmpty()) {
      call.allowOnly(List.of());
      return Reply.envelope(200, new Template(OrganizationSamples.USER).fields());
    }
    if (!rest.equals("organizations")) {
      throw Refusal.notFound(call);
    }
    call.allowOnly(List.of("limit", "cursor", "with_ad_accounts"));
    boolean nested = call.flag("with_ad_accounts");
    Page<Entity> page = page(call, visible(call, world.all(Kind.ORGANIZATION)));
    List<Fields> items =
        page.items().stream()
            .map(org -> org.fields(Set.of()).and(nested ? nestedAccounts(call, org) : Fields.NONE))
            .toList();
    return Reply.items("organizations", "organization", items, page.paging());
  }

  static Reply byId(Call call, Entity entity) {
    call.allowOnly(viewParameters(entity.kind(), true));
    if (visible(call, List.of(entity)).isEmpty()) {
      throw Refusal.notFound(call);
    }
    return reply(call, entity.kind(), List.of(entity), Set.of(), Fields.NONE);
  }

  /** Serves what follows an entity's own path. */
  static Reply under(Call call, Entity owner, String rest) {
    if (rest.equals("external_changelogs") && owner.kind().hasChangelog()) {
      call.allowOnly(List.of("limit", "cursor"));
      Page<Fields> page = page(call, AccountSamples.changelog(owner));
      return Reply.items("changelogs", "changelog", page.items(), page.paging());
    }
    if (owner.isDeleted() || !owner.isListed()) {
      throw Refusal.notFound(call);
    }
    if (rest.equals("domains/stats") && owner.kind() == Kind.PIXEL) {
      call.allowOnly(List.of());
      List<Fields> stats = List.of(AccountSamples.domainStats(owner));
      return Reply.items("timeseries_stats", "timeseries_stat", stats, Fields.NONE);
    }
    for (Kind kind : owner.kind().lists()) {
      if (rest.equals(kind.plural)) {
        return list(call, owner, kind);
      }
      if (rest.equals("get_" + kind.plural + "_by_ids")
          && kind.isSortable()
          && owner.kind() == Kind.AD_ACCOUNT) {
        return batch(call, owner, kind);
      }
      if (kind == Kind.INVOICE && rest.startsWith("invoices/")) {
        return invoice(call, owner, rest.substring("invoices/".length()));
      }
    }
    throw Refusal.notFound(call);
  }

  private static Reply list(Call call, Entity owner, Kind kind) {
    call.allowOnly(listParameters(owner, kind));
    List<Entity> all = visible(call, owner.list(kind));
    all =
        kind == Kind.TRANSACTION
            ? transactions(call, owner, all)
            : filteredAndSorted(call, kind, all);
    Page<Entity> page = page(call, all);
    Fields besides = page.paging();
    if (kind == Kind.TRANSACTION) {
      besides = besides.and(json -> json.writeStringField("organization_id", owner.id()));
    }
    boolean ownerHidden = kind == Kind.PIXEL && owner.kind() == Kind.ORGANIZATION;
    return reply(
        call, kind, page.items(), ownerHidden ? Set.of("ad_account_id") : Set.of(), besides);
  }

  private static List<String> viewParameters(Kind kind, boolean mayReadDeleted) {
    var allowed = new ArrayList<String>();
    if (mayReadDeleted && kind.outlivesDeletion()) {
      allowed.add(READ_DELETED);
    }
    if (kind == Kind.AD_SQUAD) {
      allowed.addAll(List.of(PLACEMENT, "targeting_v2"));
    }
    return allowed;
  }

  private static List<String> listParameters(Entity owner, Kind kind) {
    var allowed = new ArrayList<>(viewParameters(kind, owner.kind() == Kind.AD_ACCOUNT));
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

  private static List<Entity> filteredAndSorted(Call call, Kind kind, List<Entity> all) {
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
        kind == Kind.MEDIA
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
      entity.fields(Set.of()).writeObject(text);
      return texts(text.toString(UTF_8), field, 1).contains(call.parameter(parameter));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The values of the fields of one name, at one depth of a JSON text. */
  private static List<String> texts(String json, String field, int depth) throws IOException {
    var found = new ArrayList<String>();
    try (JsonParser parser = Template.JSON.createParser(json)) {
      while (parser.nextValue() != null) {
        if (field.equals(parser.currentName())
            && parser.getParsingContext().getNestingDepth() == depth) {
          found.add(parser.getText());
        }
      }
    }
    return found;
  }

  private static Reply batch(Call call, Entity account, Kind kind) {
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
    return reply(call, kind, visible(call, found), Set.of(), Fields.NONE);
  }

  private static Reply invoice(Call call, Entity account, String id) {
    call.allowOnly(List.of("include_pdf"));
    Entity invoice =
        visible(call, account.list(Kind.INVOICE)).stream()
            .filter(e -> e.id().equals(id))
            .findFirst()
            .orElseThrow(() -> Refusal.notFound(call));
    Fields pdf =
        call.flag("include_pdf")
            ? json -> json.writeBinaryField("invoice_content", "%PDF-1.4".getBytes(UTF_8))
            : Fields.NONE;
    return Reply.items(
        "invoices", "invoice", List.of(invoice.fields(Set.of()).and(pdf)), Fields.NONE);
  }

  private static Fields nestedAccounts(Call call, Entity organization) {
    return json -> {
      json.writeArrayFieldStart("ad_accounts");
      for (Entity account : visible(call, organization.list(Kind.AD_ACCOUNT))) {
        EntityFields.of(account, OrganizationSamples.NESTED_ACCOUNT).writeObject(json);
      }
      json.writeEndArray();
    };
  }

  private static <T> Page<T> page(Call call, List<T> all) {
    return Page.of(call, all, Page.limit(call, 1, MOST_ROWS, MOST_ROWS));
  }

  private static Reply reply(
      Call call, Kind kind, List<Entity> entities, Set<String> hidden, Fields besides) {
    Set<String> leftOut =
        kind == Kind.AD_SQUAD && !call.flag(PLACEMENT) ? Set.of("placement_v2") : hidden;
    List<Fields> items = entities.stream().map(entity -> entity.fields(leftOut)).toList();
    return Reply.items(kind.plural, kind.singular, items, besides);
  }
}
