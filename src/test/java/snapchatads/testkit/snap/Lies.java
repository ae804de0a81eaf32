package snapchatads.testkit.snap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ContainerNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.Handler;
import snapchatads.demo.http.SimReply;

/** Edits that leave a stats reply well formed and successful, but untrue. See {@link Fault}. */
final class Lies {
  static final int EMPTY_SHAPES = 5;

  private Lies() {}

  static void empty(ObjectNode body, int shape) {
    switch (shape) {
      case 0 -> ReplyTrees.items(body).removeAll();
      case 1 -> body.retain("request_status", "request_id");
      case 2 -> remove(body, "breakdown_stats", "timeseries", "stats", "dimension_stats");
      case 3 -> {
        entityLists(body).forEach(ArrayNode::removeAll);
        clearPoints(body);
      }
      default -> clearPoints(body);
    }
    // Only a reply that still lists its entities has a next page.
    if (shape < EMPTY_SHAPES - 1) {
      remove(body, "paging");
    }
  }

  /** Leaves out about a third, and at least one, of the entities or of the points in time. */
  static void shorten(ObjectNode body, Random luck) {
    List<ArrayNode> series =
        body.findValues("timeseries").stream().map(ArrayNode.class::cast).toList();
    List<ArrayNode> entities = entityLists(body);
    if (series.isEmpty() && entities.isEmpty()) {
      clearPoints(body);
    }
    boolean byEntity = series.isEmpty() || (!entities.isEmpty() && luck.nextBoolean());
    for (ArrayNode list : byEntity ? entities : series) {
      for (int left = (list.size() + 2) / 3; left > 0; left--) {
        list.remove(luck.nextInt(list.size()));
      }
    }
  }

  static void zero(ObjectNode body) {
    ReplyVariants.rows(body)
        .forEach(row -> ReplyVariants.replaceNumbers(row, number -> BigDecimal.ZERO));
  }

  static void shiftDays(ObjectNode body) {
    for (JsonNode series : body.findValues("timeseries")) {
      for (JsonNode point : series) {
        ReplyVariants.shift((ObjectNode) point, "start_time", Duration.ofDays(1));
        ReplyVariants.shift((ObjectNode) point, "end_time", Duration.ofDays(1));
      }
    }
  }

  /** One entity is lost. In its place may come one that the first page has had already. */
  static SimReply shiftPage(Call call, Handler healthy, Random luck) throws IOException {
    SimReply reply = healthy.answer(call);
    if (!call.has("cursor") || reply.status() != 200) {
      return reply;
    }
    SimReply first = healthy.answer(RequestVariants.without(call, "cursor"));
    List<JsonNode> earlier =
        entityLists(ReplyTrees.read(first.body())).stream().flatMap(JsonNode::valueStream).toList();
    return ReplyTrees.edit(
        reply,
        body -> {
          for (ArrayNode list : entityLists(body)) {
            list.remove(luck.nextInt(Math.max(1, list.size())));
            if (!earlier.isEmpty() && luck.nextBoolean()) {
              list.insert(0, earlier.get(earlier.size() - 1));
            }
          }
        });
  }

  private static List<ArrayNode> entityLists(ObjectNode body) {
    return body.findValues("breakdown_stats").stream()
        .flatMap(JsonNode::valueStream)
        .map(ArrayNode.class::cast)
        .toList();
  }

  private static void clearPoints(ObjectNode body) {
    for (String key : List.of("timeseries", "stats", "dimension_stats")) {
      body.findValues(key).forEach(points -> ((ContainerNode<?>) points).removeAll());
    }
  }

  private static void remove(ObjectNode body, String... keys) {
    for (String key : keys) {
      ReplyTrees.holders(body, key).forEach(holder -> holder.remove(key));
    }
  }
}
