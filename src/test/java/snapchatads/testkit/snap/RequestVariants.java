package snapchatads.testkit.snap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.Handler;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.http.PageSlice;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.stats.Grain;
import snapchatads.demo.stats.RequestWindow;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.SimMetrics;
import snapchatads.demo.world.World;

/** Plays the variants that refuse a request or change what it gets, then those of the reply. */
final class RequestVariants implements Handler {
  private static final String AFTER_GAP = "after_gap";

  private final Set<Variant> variants;
  private final World world;
  private final Handler inner;

  RequestVariants(Set<Variant> variants, World world, Handler inner) {
    this.variants = variants;
    this.world = world;
    this.inner = inner;
  }

  @Override
  public SimReply answer(Call asked) throws IOException {
    if (variants.isEmpty() || !Calls.api().test(asked)) {
      return inner.answer(asked);
    }
    Call call = rewritten(without(asked, AFTER_GAP));
    SimReply reply = retired(call).orElse(inner.answer(call));
    if (reply.status() != 200) {
      return reply;
    }
    Optional<String> refusal = Calls.stats().test(call) ? statsRefusal(call) : listRefusal(asked);
    if (refusal.isPresent()) {
      return (Calls.stats().test(call)
              ? Refusal.unsupportedStats(refusal.get())
              : Refusal.badRequest(refusal.get()))
          .reply();
    }
    if (on(Variant.DELETED_CAMPAIGN_STATS_NOT_FOUND)
        && Calls.stats().test(call)
        && entity(call).kind() == EntityKind.CAMPAIGN
        && entity(call).isDeleted()) {
      return Refusal.notFound(call).reply();
    }
    List<JsonNode> kept = call.has("breakdown") ? keptChildren(call) : null;
    return ReplyTrees.edit(
        reply,
        body -> {
          if (kept != null) {
            PageSlice<JsonNode> page = PageSlice.of(call, kept, PageSlice.limit(call, 1, 200, 200));
            listOf(body, call).removeAll().addAll(page.items());
            body.findParent("paging").setAll(ReplyTrees.read(page.paging()::writeObject));
          }
          if (on(Variant.EMPTY_PAGES)
              && !asked.has(AFTER_GAP)
              && body.findParent("paging") != null) {
            listOf(body, call).removeAll();
            ReplyTrees.link(body, asked.with(AFTER_GAP, "true").url());
          }
          ReplyVariants.play(variants, call, body, world.now());
        });
  }

  private Call rewritten(Call asked) {
    Call call = asked;
    boolean targeting = call.path().startsWith("/v1/targeting/");
    boolean pageable =
        call.has("breakdown")
            || call.has("limit")
            || targeting
            || listKind(call).filter(EntityKind::takesLimit).isPresent();
    if (on(Variant.SMALL_PAGES) && pageable) {
      int most = targeting ? 200 : 3;
      // A limit that Snap refuses stays as it is.
      int limit = PageSlice.limit(call, 0, Integer.MAX_VALUE, most);
      call =
          limit > (call.has("breakdown") ? 200 : 1000) && !targeting
              ? call
              : call.with("limit", String.valueOf(Math.min(limit, most)));
    }
    var undocumented =
        Set.of(
            EntityKind.ORGANIZATION,
            EntityKind.INVOICE,
            EntityKind.TRANSACTION,
            EntityKind.PRODUCT_FEED);
    if (on(Variant.UNDOCUMENTED_LISTS_PAGED)
        && listKind(call).filter(undocumented::contains).isPresent()) {
      call = call.with("limit", "1");
    }
    if (on(Variant.UNKNOWN_METRICS_IGNORED) && call.has("fields")) {
      String known =
          Stream.of(call.parameter("fields").split(",", -1))
              .filter(name -> SimMetrics.find(name, world).isPresent())
              .collect(Collectors.joining(","));
      call = call.with("fields", known.isEmpty() ? "spend" : known);
    }
    return call;
  }

  private Optional<SimReply> retired(Call call) {
    return on(Variant.RETIRED_TARGETING_LISTS_EMPTY)
            && call.path().matches("/v1/targeting/interests/(dlx[scp]|plc)")
        ? Optional.of(SimReply.items("targeting_dimensions", "", List.of(), JsonFields.NONE))
        : Optional.empty();
  }

  private Optional<String> listRefusal(Call call) {
    if (!call.has("limit") || call.has("cursor")) {
      return Optional.empty();
    }
    int limit = Integer.parseInt(call.parameter("limit"));
    if (on(Variant.LIST_LIMIT_UNDER_50_REFUSED) && limit < 50) {
      return Optional.of("limit must be at least 50");
    }
    boolean undocumented =
        call.path().matches(".*/(catalogs|product_sets)|/v1/targeting/.*(?<!postal_code)");
    return on(Variant.UNDOCUMENTED_LIMIT_OVER_500_REFUSED) && undocumented && limit > 500
        ? Optional.of("limit must be at most 500")
        : Optional.empty();
  }

  private Optional<String> statsRefusal(Call call) {
    Entity entity = entity(call);
    if (on(Variant.AD_SQUAD_BREAKDOWN_ON_ACCOUNT_REFUSED)
        && entity.kind() == EntityKind.AD_ACCOUNT
        && call.parameter("breakdown").equals("adsquad")) {
      return Optional.of("an ad account has no breakdown by adsquad");
    }
    Grain grain = Grain.valueOf(call.parameter("granularity"));
    RequestWindow window = RequestWindow.parse(call, grain, entity.zone());
    if (window == null) {
      return Optional.empty();
    }
    ZonedDateTime now = world.now().atZone(entity.zone());
    ChronoUnit unit = grain == Grain.HOUR ? ChronoUnit.HOURS : ChronoUnit.DAYS;
    if (on(Variant.FUTURE_END_REFUSED)
        && window.end().isAfter(now.truncatedTo(unit).plus(1, unit).toInstant())) {
      return Optional.of("end_time is in the future");
    }
    return on(Variant.DAY_LIMIT_COUNTS_ELAPSED_TIME)
            && grain == Grain.DAY
            && ChronoUnit.HOURS.between(window.start(), window.end()) > 31 * 24
        ? Optional.of("DAY must cover less than 32 days")
        : Optional.empty();
  }

  /** The children of all pages that the variants leave in, or null if they leave none out. */
  private List<JsonNode> keptChildren(Call call) throws IOException {
    boolean dropIdle = on(Variant.IDLE_ENTITIES_LEFT_OUT) && call.flag("omit_empty");
    boolean dropDeleted = on(Variant.DELETED_ENTITIES_LEFT_OUT_OF_BREAKDOWNS);
    if (!dropIdle && !dropDeleted) {
      return null;
    }
    var kept = new ArrayList<JsonNode>();
    for (Call next = without(call, "cursor").with("limit", "200"); next != null; ) {
      ObjectNode page = ReplyTrees.read(inner.answer(next).body());
      for (JsonNode child : listOf(page, call)) {
        boolean idle = child.valueStream().allMatch(JsonNode::isEmpty);
        EntityKind kind = EntityKind.valueOf(child.get("type").asText());
        boolean deleted = world.find(kind, child.get("id").asText()).orElseThrow().isDeleted();
        if (!(dropIdle && idle) && !(dropDeleted && deleted)) {
          kept.add(child);
        }
      }
      String query = URI.create(page.findPath("next_link").asText()).getRawQuery();
      next = query == null ? null : next.with("cursor", Call.decode(query).get("cursor"));
    }
    return kept;
  }

  private static ArrayNode listOf(ObjectNode body, Call call) {
    return call.has("breakdown")
        ? (ArrayNode) body.findValue("breakdown_stats").get(call.parameter("breakdown"))
        : ReplyTrees.items(body);
  }

  private static Optional<EntityKind> listKind(Call call) {
    return EntityKind.withPlural(call.path().substring(call.path().lastIndexOf('/') + 1));
  }

  static Call without(Call call, String parameter) {
    var rest = new LinkedHashMap<>(call.parameters());
    rest.remove(parameter);
    return new Call(call.method(), call.origin(), call.path(), rest, call.headers(), call.body());
  }

  private Entity entity(Call call) {
    return world.addressedBy(call.segments()).orElseThrow();
  }

  private boolean on(Variant variant) {
    return variants.contains(variant);
  }
}
