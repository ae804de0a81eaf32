package snapchatads.demo;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.Handler;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.leads.LeadReports;
import snapchatads.demo.stats.StatsReply;
import snapchatads.demo.stats.StatsRequest;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;

/** Checks a request's token and method, and hands it to the part that serves its path. */
public final class Router implements Handler {
  private final World world;
  private final OAuth oauth;
  private final List<Route> routes = new ArrayList<>();

  /** The paths that take no token. */
  private final Map<String, Function<Call, SimReply>> open = new HashMap<>();

  public Router(World world) {
    this.world = world;
    this.oauth = new OAuth(world);
    open.put(OAuth.AUTHORIZE_PATH, oauth::authorize);
    open.put(OAuth.TOKEN_PATH, oauth::token);
    open.put(LeadReports.FILE_PATH, call -> LeadReports.file(call, world));
    routes.add(Route.post(EntityKind.AD_ACCOUNT, LeadReports.PATH, LeadReports::start));
    routes.add(Route.get(EntityKind.AD_ACCOUNT, LeadReports.PATH, LeadReports::status));
    routes.addAll(PixelEvents.routes());
    routes.addAll(Audiences.routes());
  }

  @Override
  public SimReply answer(Call call) {
    try {
      Function<Call, SimReply> tokenless = open.get(call.path());
      if (tokenless != null) {
        return tokenless.apply(call);
      }
      return oauth.admits(call) ? route(call) : OAuth.unauthorized();
    } catch (Refusal refusal) {
      return refusal.reply();
    }
  }

  private SimReply route(Call call) {
    if (!call.path().startsWith("/v1/")) {
      throw Refusal.notFound(call);
    }
    List<String> path = call.segments();
    List<Route> own = routesOf(path);
    Optional<Route> route =
        own.stream().filter(each -> each.method().equals(call.method())).findFirst();
    boolean batch = path.get(path.size() - 1).endsWith("_by_ids");
    if (own.isEmpty() ? !call.method().equals(batch ? "POST" : "GET") : route.isEmpty()) {
      throw Refusal.wrongMethod(call);
    }
    String accept = call.header("Accept");
    if (!accept.isEmpty() && !accept.contains("json") && !accept.contains("*")) {
      throw new Refusal(406, "E1001", "Only JSON is served");
    }
    if (route.isPresent()) {
      return route.get().handler().answer(call, entity(call, path));
    }
    String afterFirst = String.join("/", path.subList(1, path.size()));
    return switch (path.get(0)) {
      case "targeting" -> Targeting.answer(call, afterFirst);
      case "me" -> EntityLists.ofUser(call, world, afterFirst);
      default -> underEntity(call, path);
    };
  }

  private List<Route> routesOf(List<String> path) {
    String rest = path.stream().skip(2).collect(Collectors.joining("/"));
    return routes.stream()
        .filter(route -> route.kind().plural.equals(path.get(0)) && route.rest().equals(rest))
        .toList();
  }

  private Entity entity(Call call, List<String> path) {
    return world.addressedBy(path).orElseThrow(() -> Refusal.notFound(call));
  }

  private SimReply underEntity(Call call, List<String> path) {
    Entity entity = entity(call, path);
    if (path.size() == 2) {
      return EntityLists.byId(call, entity);
    }
    String rest = String.join("/", path.subList(2, path.size()));
    if (rest.equals("stats") && entity.kind().hasStats()) {
      return new StatsReply(StatsRequest.parse(call, entity)).reply();
    }
    return EntityLists.under(call, entity, rest);
  }
}
