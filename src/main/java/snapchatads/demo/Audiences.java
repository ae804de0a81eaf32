package snapchatads.demo;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.samples.EntityFields;
import snapchatads.demo.samples.Template;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.Market;
import snapchatads.demo.world.SnapTimes;
import snapchatads.json.Json;

/** Serves what follows from targeting: separated places, sizes, bids and demographics. */
public final class Audiences {
  private static final long PEOPLE_IN_COUNTRY = 20_000_000;
  private static final int POSTAL_CODES_IN_SPEC = 300;

  /** The groups of each distribution, with their percent of a country. */
  private static final Map<String, Map<String, Integer>> GROUPS =
      new TreeMap<>(
          Map.of(
              "age_groups", Map.of("13-17", 20, "18-20", 20, "21-24", 16, "25-34", 24, "35+", 20),
              "gender", Map.of("FEMALE", 52, "MALE", 48),
              "languages", Map.of("en", 80, "es", 20),
              "advanced_demographics", Map.of("DLXD_100", 25)));

  private Audiences() {}

  /** The fewest people that an ad squad reaches. The most are a tenth more. */
  public static long leastPeople(Entity squad) {
    return (100 + Math.floorMod(squad.seed, 900)) * 10_000L;
  }

  /** In micro-currency. The highest bid is twice as much. */
  public static long leastBid(Entity squad) {
    return (20 + Math.floorMod(squad.seed, 80)) * 10_000L;
  }

  /** The specs of an ad squad whose {@code separated_types} holds GEO: 600 postal codes in two. */
  public static List<JsonFields> targetingSpecs(Entity squad) {
    boolean separated =
        EntityFields.tree(squad)
            .at("/targeting/separated_types")
            .valueStream()
            .anyMatch(type -> type.asText().equals("GEO"));
    return separated ? List.of(spec(squad, 1), spec(squad, 2)) : List.of();
  }

  private static JsonFields spec(Entity squad, int number) {
    String codes =
        IntStream.range(0, POSTAL_CODES_IN_SPEC)
            .mapToObj(i -> "'" + (number * 10_000 + i) + "'")
            .collect(Collectors.joining(","));
    String created = SnapTimes.text(squad.created(), ZoneOffset.UTC);
    return JsonFields.of("id", "spec-" + number + "-" + squad.id())
        .and("created_at", created)
        .and("updated_at", created)
        .and("container_kind", "AdSquads")
        .and("container_id", squad.id())
        .and("type", "GEO")
        .and(
            new Template(
                    "{geos: [{country_code: '%s', postal_code: [%s], operation: 'INCLUDE'}]}"
                        .formatted(Market.of(squad.zone()).country(), codes))
                .fields());
  }

  static SimReply specs(Call call, Entity squad) {
    admit(call, squad);
    return SimReply.items(
        "targeting_specs", "targeting_spec", targetingSpecs(squad), JsonFields.NONE);
  }

  static SimReply size(Call call, Entity squad) {
    admit(call, squad);
    return SimReply.envelope(
        200,
        JsonFields.of("ad_squad_id", squad.id())
            .and("audience_size_minimum", leastPeople(squad))
            .and("audience_size_maximum", leastPeople(squad) * 11 / 10)
            .under("audience_size"));
  }

  static SimReply bid(Call call, Entity squad) {
    admit(call, squad);
    String goal = EntityFields.tree(squad).path("optimization_goal").asText();
    if (goal.equals("LANDING_PAGE_VIEW") || goal.equals("LEAD_FORM_SUBMISSIONS")) {
      throw Refusal.badRequest("There are no bid estimates for " + goal);
    }
    return SimReply.envelope(
        200,
        JsonFields.of("ad_squad_id", squad.id())
            .and("optimization_goal", goal)
            .and("bid_estimate_minimum", leastBid(squad))
            .and("bid_estimate_maximum", leastBid(squad) * 2)
            .under("bid_estimate"));
  }

  private static void admit(Call call, Entity squad) {
    call.allowOnly(List.of());
    if (squad.isDeleted()) {
      throw Refusal.notFound(call);
    }
  }

  /** Of a targeting's criteria, only the countries and the gender have an effect. */
  static SimReply insights(Call call, Entity account) {
    call.allowOnly(List.of("dimension_category"));
    call.choice("dimension_category", "demo");
    JsonNode body;
    try {
      body =
          Json.read(
              Json.FACTORY.createParser(
                  call.header("Content-Type").startsWith("application/json") ? call.body() : "-"));
    } catch (IOException e) {
      throw Refusal.badRequest("The body is not JSON");
    }
    String gender = body.at("/targeting_spec/demographics/0/gender").asText();
    JsonFields distributions = JsonFields.NONE;
    for (Map.Entry<String, Map<String, Integer>> groups : GROUPS.entrySet()) {
      String only = groups.getValue().containsKey(gender) ? gender : "";
      distributions =
          distributions.and(
              distribution(groups.getKey(), groups.getValue(), only).under(groups.getKey()));
    }
    return SimReply.envelope(
        200,
        audience(body, "targeting_spec", gender.isEmpty() ? 1 : 2)
            .under("target_audience")
            .and(audience(body, "base_spec", 1).under("reference_audience"))
            .and(distributions.under("distribution").under("demographics").under("categories"))
            .under("targeting_insights"));
  }

  private static JsonFields audience(JsonNode body, String spec, int divisor) {
    long countries =
        body.path(spec).path("geos").findValuesAsText("country_code").stream().distinct().count();
    if (countries == 0) {
      throw Refusal.badRequest(spec + " is required, and must have geos with a country_code");
    }
    long people = countries * PEOPLE_IN_COUNTRY / divisor;
    return JsonFields.of("audience_size_minimum", Long.toString(people))
        .and("audience_size_maximum", Long.toString(people * 11 / 10));
  }

  private static JsonFields distribution(String name, Map<String, Integer> groups, String only) {
    return json -> {
      json.writeArrayFieldStart("insight");
      for (Map.Entry<String, Integer> group : new TreeMap<>(groups).entrySet()) {
        String id = group.getKey();
        double share = only.isEmpty() ? group.getValue() : only.equals(id) ? 100 : 0;
        JsonFields.of("id", id)
            .and("name", id.toLowerCase(Locale.ROOT))
            .and("target_audience_percent", share)
            .and("reference_audience_percent", (double) group.getValue())
            .and("target_index_to_reference", Math.round(share * 100 / group.getValue()) / 100.0)
            .and("value", "")
            .and("count", 0)
            .and(JsonFields.of(name, id).under("metadata"))
            .writeObject(json);
      }
      json.writeEndArray();
    };
  }
}
