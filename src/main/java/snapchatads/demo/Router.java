package snapchatads.demo;

import java.util.List;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.Handler;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.leads.LeadReports;
import snapchatads.demo.stats.StatsReply;
import snapchatads.demo.stats.StatsRequest;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.World;

/** Checks a request's token and method, and hands it to the part that serves its path. */
public final class Router implements Handler {
  private final World world;
  private final OAuth oauth;

  public Router(World world) {
    this.world = world;
    this.oauth = new OAuth(world);
  }

  @Override
  public SimReply answer(Call call) {
    try {
      return switch (call.path()) {
        case OAuth.AUTHORIZE_PATH -> oauth.authorize(call);
        case OAuth.TOKEN_PATH -> oauth.token(call);
        case LeadReports.FILE_PATH -> LeadReports.file(call, world);
        default -> oauth.admits(call) ? route(call) : OAuth.unauthorized();
      };
    } catch (Refusal refusal) {
      return refusal.reply();
    }
  }

  private SimReply route(Call call) {
    if (!call.path().startsWith("/v1/")) {
      throw Refusal.notFound(call);
    }
    List<String> path = call.segments();
    List<String> methods =
        switch (path.get(path.size() - 1)) {
          case "leads_report" -> List.of("GET", "POST");
          case "targeting_insights" -> List.of("POST");
          default -> List.of("GET");
        };
    if (!methods.contains(call.method())) {
      throw Refusal.wrongMethod(call);
    }
    String accept = call.header("Accept");
    if (!accept.isEmpty() && !accept.contains("json") && !accept.contains("*")) {
      throw new Refusal(406, "E1001", "Only JSON is served");
    }

    String afterFirst = String.join("/", path.subList(1, path.size()));
    return switch (path.get(0)) {
      case "targeting" -> Targeting.answer(call, afterFirst);
      case "me" -> EntityLists.ofUser(call, world, afterFirst);
      default -> underEntity(call, path);
    };
  }

  private SimReply underEntity(Call call, List<String> path) {
    Entity entity = world.addressedBy(path).orElseThrow(() -> Refusal.notFound(call));
    if (path.size() == 2) {
      return EntityLists.byId(call, entity);
    }
    String rest = String.join("/", path.subList(2, path.size()));
    if (rest.equals("stats") && entity.kind().hasStats()) {
      return new StatsReply(StatsRequest.parse(call, entity)).reply();
    }
    if (rest.equals("external_changelogs") && entity.kind().hasChangelog()) {
      return EntityLists.changelogs(call, entity);
    }
    return switch (entity.kind().plural + "/" + rest) {
      case "adaccounts/leads_report" ->
          call.method().equals("POST")
              ? LeadReports.start(call, entity)
              : LeadReports.status(call, entity);
      case "adaccounts/targeting_insights" -> Audiences.insights(call, entity);
      case "adsquads/targeting_specs" -> Audiences.specs(call, entity);
      case "adsquads/audience_size_v2" -> Audiences.size(call, entity);
      case "adsquads/bid_estimate" -> Audiences.bid(call, entity);
      case "pixels/domains/stats" -> PixelEvents.domains(call, entity);
      case "pixels/stats" -> PixelEvents.stats(call, entity);
      case "pixels/event_quality_scores", "mobile_apps/event_quality_scores" ->
          PixelEvents.scores(call, entity);
      default -> EntityLists.under(call, entity, rest);
    };
  }
}
