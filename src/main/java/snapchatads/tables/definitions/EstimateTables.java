package snapchatads.tables.definitions;

import static snapchatads.tables.entities.EntityColumns.decimal;
import static snapchatads.tables.entities.EntityColumns.group;
import static snapchatads.tables.entities.EntityColumns.inherited;
import static snapchatads.tables.entities.EntityColumns.instant;
import static snapchatads.tables.entities.EntityColumns.integer;
import static snapchatads.tables.entities.EntityColumns.json;
import static snapchatads.tables.entities.EntityColumns.object;
import static snapchatads.tables.entities.EntityColumns.text;
import static snapchatads.tables.entities.EntityTable.table;
import static snapchatads.tables.entities.FollowUp.each;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import snapchatads.api.error.SnapException;
import snapchatads.api.http.Address;
import snapchatads.json.Json;
import snapchatads.tables.Table;
import snapchatads.tables.entities.AskedEntity;
import snapchatads.tables.entities.EntityColumns;
import snapchatads.tables.entities.FollowUp;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.CellParser;

/** What Snap estimates today of the people whom each active ad squad can reach. */
final class EstimateTables {
  /** Snap lists bid estimates for all other goals. */
  private static final Set<String> GOALS_WITHOUT_BID =
      Set.of("LANDING_PAGE_VIEW", "LEAD_FORM_SUBMISSIONS");

  private static final EntityColumns AD_SQUAD =
      group(
          inherited("ad_squad_id", "The ad squad's id."),
          text("ad_squad_name", "The ad squad's name."),
          text("campaign_id", "Its campaign."),
          inherited("ad_account_id", "Its ad account."),
          instant("estimated_at", "When Snap was asked."));

  private EstimateTables() {}

  static List<Table> all() {
    return List.of(adSquadEstimates(), audienceInsights());
  }

  private static Table adSquadEstimates() {
    return table(
            "ad_squad_estimates",
            "One row per active ad squad, with its audience size and Snap's suggested bid.")
        .askedOf(activeAdSquads(EstimateTables::askEstimates).costing(2))
        .onRequest()
        .key("ad_squad_id")
        .columns(
            AD_SQUAD,
            size("it can reach"),
            text("optimization_goal", "What the bid is for."),
            integer("bid_estimate_minimum_micro", "The lowest suggested bid, in micro-currency.")
                .sentAs("bid_estimate_minimum"),
            integer("bid_estimate_maximum_micro", "The highest suggested bid, in micro-currency.")
                .sentAs("bid_estimate_maximum"));
  }

  private static Table audienceInsights() {
    return table(
            "audience_insights",
            "One row per active ad squad and demographic group, against all users in its countries.")
        .askedOf(activeAdSquads(EstimateTables::askInsights))
        .onRequest()
        .key("ad_squad_id", "distribution", "id")
        .columns(
            AD_SQUAD,
            text("distribution", "age_groups, gender, languages or advanced_demographics."),
            text("id", "The group's id, such as 18-20.").copyOf("name"),
            text("name", "The group's name."),
            decimal(
                "target_audience_percent", "Its share of the ad squad's audience, from 0 to 100."),
            decimal("reference_audience_percent", "Its share of all users in the countries."),
            decimal("target_index_to_reference", "The first share divided by the second."),
            text("insight_value", "What Snap sends as the group's value.").sentAs("value"),
            integer("insight_count", "What Snap sends as the group's count.").sentAs("count"),
            json("metadata", "The targeting that selects the group."),
            json("country_codes", "The countries that the ad squad targets."),
            object("target_audience", size("the ad squad can reach")),
            object("reference_audience", size("use Snapchat in the countries")));
  }

  private static EntityColumns size(String who) {
    return group(
        integer("audience_size_minimum", "The fewest people that " + who + "."),
        integer("audience_size_maximum", "The most people that " + who + "."));
  }

  private static FollowUp activeAdSquads(FollowUp.Inquiry inquiry) {
    return each(CampaignTables.adSquads(), "ad_squad_id", inquiry).only(EstimateTables::isActive);
  }

  private static boolean isActive(AskedEntity squad) {
    JsonNode json = squad.json();
    Instant end = CellParser.instant(json.path("end_time").asText());
    return !json.path("deleted").asBoolean()
        && json.path("status").asText().equals("ACTIVE")
        && json.path("effective_status").asText("ACTIVE").equals("ACTIVE")
        && (end == null || end.isAfter(squad.scan().snapshot().now()));
  }

  private static ObjectNode rowOf(AskedEntity squad) {
    return Json.object()
        .put("ad_squad_name", squad.json().path("name").asText(null))
        .put("campaign_id", squad.json().path("campaign_id").asText(null))
        .put(
            "estimated_at",
            squad.scan().snapshot().now().truncatedTo(ChronoUnit.SECONDS).toString());
  }

  private static void askEstimates(AskedEntity squad, Consumer<JsonNode> rows)
      throws SnapException, InterruptedException {
    String goal = squad.json().path("optimization_goal").asText(null);
    ObjectNode row = rowOf(squad).put("optimization_goal", goal);
    squad
        .answer(
            "audience_size", Address.of(List.of("adsquads", squad.id(), "audience_size_v2")), null)
        .forEachEntry(row::set);
    try {
      if (goal == null || !GOALS_WITHOUT_BID.contains(goal)) {
        squad
            .answer(
                "bid_estimate", Address.of(List.of("adsquads", squad.id(), "bid_estimate")), null)
            .forEachEntry(row::set);
      }
    } catch (SnapException e) {
      if (!CachedList.isRefusal(e)) {
        throw e;
      }
      squad.scan().warn("There is no bid estimate for " + squad.label() + ": " + e.getMessage());
    }
    rows.accept(row);
  }

  private static void askInsights(AskedEntity squad, Consumer<JsonNode> rows)
      throws SnapException, InterruptedException {
    ObjectNode targeting = SeparatedGeos.wholeTargeting(squad);
    Set<String> countries = countriesOf(targeting);
    if (countries.isEmpty()) {
      squad
          .scan()
          .warn(
              "There are no audience insights for "
                  + squad.label()
                  + ", which targets no country.");
      return;
    }
    ObjectNode question = Json.object().set("targeting_spec", targeting);
    ArrayNode reference = question.putObject("base_spec").putArray("geos");
    countries.forEach(country -> reference.addObject().put("country_code", country));
    Address address =
        Address.of(List.of("adaccounts", squad.accountId(), "targeting_insights"))
            .with("dimension_category", "demo");
    JsonNode insights = squad.answer("targeting_insights", address, question);

    ObjectNode shared = rowOf(squad);
    countries.forEach(shared.putArray("country_codes")::add);
    insights.forEachEntry(shared::set);
    shared.remove("categories");
    insights
        .at("/categories/demographics/distribution")
        .forEachEntry(
            (distribution, groups) -> {
              for (JsonNode group : groups.path("insight")) {
                ObjectNode row = shared.deepCopy().put("distribution", distribution);
                group.forEachEntry(row::set);
                rows.accept(row);
              }
            });
  }

  private static Set<String> countriesOf(JsonNode targeting) {
    return targeting
        .path("geos")
        .valueStream()
        .filter(geo -> !geo.path("operation").asText().equalsIgnoreCase("EXCLUDE"))
        .map(geo -> geo.path("country_code").asText("").toLowerCase(Locale.ROOT))
        .filter(country -> !country.isEmpty())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
