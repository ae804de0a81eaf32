package snapchatads.demo;

import snapchatads.demo.http.Call;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;

/**
 * A path below an entity's own that is no list of entities, such as {@code /pixels/{id}/stats}.
 *
 * @param rest what follows the entity's id
 */
public record Route(String method, EntityKind kind, String rest, EntityHandler handler) {
  /** Answers a request that came with a good token, for an entity that exists. */
  public interface EntityHandler {
    SimReply answer(Call call, Entity entity);
  }

  public static Route get(EntityKind kind, String rest, EntityHandler handler) {
    return new Route("GET", kind, rest, handler);
  }

  public static Route post(EntityKind kind, String rest, EntityHandler handler) {
    return new Route("POST", kind, rest, handler);
  }
}
