package snapchatads.testkit.snap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.world.SnapTimes;

/** Plays the variants that only reshape a reply. */
final class ReplyVariants {
  private static final List<String> FINALIZATION =
      List.of("finalized_data_end_time", "conversion_data_processed_end_time");
  private static final List<String> LATE_METRICS =
      List.of(
          "uniques",
          "attachment_uniques",
          "total_reach",
          "earned_reach",
          "frequency",
          "attachment_frequency",
          "avg_screen_time_millis",
          "story_opens",
          "story_completes");

  private ReplyVariants() {}

  static SimReply ofError(Set<Variant> variants, Call call, SimReply original) {
    SimReply reply = original;
    if (variants.contains(Variant.NO_ACCESS_IS_NOT_FOUND) && reply.status() == 403) {
      reply = Refusal.notFound(call).reply();
    }
    if (variants.contains(Variant.TOKEN_ERRORS_ARE_401)
        && reply.status() == 400
        && Calls.token().test(call)) {
      reply = new SimReply(401, reply.headers(), reply.body());
    }
    return variants.contains(Variant.ERROR_BODIES_EMPTY) && reply.status() >= 400
        ? new SimReply(reply.status(), reply.headers(), out -> {})
        : reply;
  }

  /** Changes a successful reply, in the order of the variants' declaration. */
  static void play(Set<Variant> variants, Call call, ObjectNode body, Instant now) {
    List<ObjectNode> items =
        ReplyTrees.items(body)
            .valueStream()
            .flatMap(JsonNode::valueStream)
            .filter(JsonNode::isObject)
            .map(ObjectNode.class::cast)
            .toList();
    for (Variant variant : variants.stream().sorted().toList()) {
      ofEnvelope(variant, body, items);
      if (Calls.stats().test(call)) {
        ofStats(variant, body, items.get(0), now);
      } else {
        items.forEach(entity -> ofEntity(variant, entity));
      }
    }
  }

  private static void ofEnvelope(Variant variant, ObjectNode body, List<ObjectNode> items) {
    switch (variant) {
      case STATUS_IN_LOWER_CASE -> {
        body.put("request_status", "success");
        each(body, "sub_request_status", item -> item.put("sub_request_status", "success"));
      }
      case STATUS_UNDER_SHORT_KEY -> rename(body, "request_status", "status");
      case LAST_PAGE_WITHOUT_PAGING -> removeIfEmpty(body, "paging");
      case NEW_FIELDS ->
          Stream.of(List.of(body), items, body.findValues("regulations"))
              .flatMap(List::stream)
              .forEach(node -> ((ObjectNode) node).putObject("brand_new_field").put("level", 1));
      default -> {}
    }
  }

  private static void ofEntity(Variant variant, ObjectNode entity) {
    switch (variant) {
      case FEED_PASSWORD_HIDDEN ->
          each(entity, "password", schedule -> schedule.remove("password"));
      case OTHER_FIELD_SPELLINGS -> {
        rename(entity, "daily_spend_limit_currency", "daily_spend_currency");
        rename(entity, "parent_id", "parentId");
      }
      case TRACKING_URLS_AS_STRINGS -> {
        for (JsonNode field : entity) {
          for (int i = 0; i < field.size() && field.path(i).has("tracking_url"); i++) {
            ((ArrayNode) field).set(i, field.get(i).get("tracking_url"));
          }
        }
      }
      case NEW_ENUM_VALUES ->
          Stream.of("status", "type")
              .filter(entity::has)
              .forEach(field -> entity.put(field, "BRAND_NEW"));
      default -> {}
    }
  }

  private static void ofStats(Variant variant, ObjectNode body, ObjectNode stat, Instant now) {
    switch (variant) {
      case STATS_PAGING_IN_WRAPPER -> movePaging(body, (ObjectNode) ReplyTrees.items(body).get(0));
      case STATS_PAGING_AT_TOP -> movePaging(body, body);
      case UNASKED_METRICS ->
          rows(stat)
              .forEach(
                  row -> row.put("unasked_metric", 7).putIfAbsent("swipes", row.numberNode(7)));
      case COUNTS_AS_DECIMALS ->
          rows(stat)
              .forEach(
                  row ->
                      replaceNumbers(row, number -> number.setScale(Math.max(1, number.scale()))));
      case TIMES_IN_UTC ->
          Stream.of("start_time", "end_time", FINALIZATION.get(0))
              .forEach(field -> shift(stat, field, Duration.ZERO));
      case STATS_ECHOES_ABSENT ->
          stat.remove(
              List.of("granularity", "swipe_up_attribution_window", "view_attribution_window"));
      case FINALIZATION_FIELDS_ABSENT -> stat.remove(FINALIZATION);
      case CONVERSIONS_FINAL_LATER -> shift(stat, FINALIZATION.get(1), Duration.ofDays(-1));
      case RECENT_REACH_ABSENT ->
          stat.findValues("timeseries").stream()
              .flatMap(JsonNode::valueStream)
              .filter(bucket -> time(bucket, "end_time").isAfter(now.minus(Duration.ofDays(1))))
              .forEach(bucket -> rows(bucket).forEach(row -> row.remove(LATE_METRICS)));
      case DIMENSION_STATS_ON_ENTITY -> each(stat, "timeseries", ReplyVariants::liftDimensions);
      case OLD_AGE_BUCKET_ZERO -> each(stat, "dimension_stats", ReplyVariants::zeroOldAge);
      case EMPTY_STATS_KEYS_ABSENT -> {
        Stream.of("timeseries", "stats", "dimension_stats")
            .forEach(key -> removeIfEmpty(stat, key));
        if (stat.path("breakdown_stats").valueStream().allMatch(JsonNode::isEmpty)) {
          stat.remove("breakdown_stats");
        }
      }
      default -> {}
    }
  }

  /** The objects that hold metrics. */
  static Stream<ObjectNode> rows(JsonNode tree) {
    return Stream.concat(
            tree.findValues("stats").stream(),
            tree.findValues("dimension_stats").stream().flatMap(JsonNode::valueStream))
        .filter(row -> !row.isEmpty())
        .map(ObjectNode.class::cast);
  }

  private static void liftDimensions(ObjectNode entity) {
    if (entity.findValue("dimension_stats") == null) {
      return;
    }
    ArrayNode lifted = entity.putArray("dimension_stats");
    for (JsonNode bucket : entity.remove("timeseries")) {
      for (ObjectNode row : rows(bucket).toList()) {
        row.set("start_time", bucket.get("start_time"));
        lifted.add(row.<ObjectNode>set("end_time", bucket.get("end_time")));
      }
    }
  }

  private static void zeroOldAge(ObjectNode bucket) {
    if (!Collections.disjoint(
        bucket.findValuesAsText("age_bucket"), List.of("35-44", "45-54", "55+"))) {
      rows(bucket)
          .filter(row -> row.get("age_bucket").asText().equals("35+"))
          .forEach(row -> replaceNumbers(row, number -> BigDecimal.ZERO));
    }
  }

  static void replaceNumbers(ObjectNode row, UnaryOperator<BigDecimal> change) {
    for (Map.Entry<String, JsonNode> field : row.properties()) {
      if (field.getValue().isNumber()) {
        field.setValue(row.numberNode(change.apply(field.getValue().decimalValue())));
      }
    }
  }

  private static void movePaging(ObjectNode body, ObjectNode target) {
    each(body, "paging", holder -> target.set("paging", holder.remove("paging")));
  }

  /** Moves every time of one name, and writes it in UTC. */
  static void shift(ObjectNode tree, String field, Duration by) {
    each(
        tree,
        field,
        holder -> holder.put(field, SnapTimes.text(time(holder, field).plus(by), ZoneOffset.UTC)));
  }

  private static Instant time(JsonNode holder, String field) {
    return OffsetDateTime.parse(holder.get(field).asText()).toInstant();
  }

  private static void removeIfEmpty(ObjectNode tree, String field) {
    ReplyTrees.holders(tree, field).stream()
        .filter(holder -> holder.get(field).isEmpty())
        .forEach(holder -> holder.remove(field));
  }

  private static void rename(ObjectNode node, String from, String to) {
    if (node.has(from)) {
      node.set(to, node.remove(from));
    }
  }

  private static void each(JsonNode tree, String field, Consumer<ObjectNode> change) {
    ReplyTrees.holders(tree, field).forEach(change);
  }
}
