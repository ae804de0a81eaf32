package snapchatads.tables.definitions;

import static snapchatads.tables.entities.EntityColumns.*;
import static snapchatads.tables.entities.EntityColumns.idAndName;
import static snapchatads.tables.entities.EntityTable.table;

import java.util.List;
import snapchatads.tables.Table;
import snapchatads.tables.accounts.EntityNames;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.entities.EntityColumns;
import snapchatads.tables.entities.EntityTable;

/** Campaigns and ads. */
final class CampaignTables {
  private CampaignTables() {}

  static List<Table> all() {
    return List.of(campaigns(), adSquads(), ads());
  }

  static EntityTable campaigns() {
    return table("campaigns", "One row per campaign, deleted ones included.")
        .listedAt(Level.CAMPAIGN.endpoint())
        .selectedByDefault()
        .columns(
            idAndName("campaign"),
            inherited("ad_account_id", "Its ad account."),
            lifeCycle(),
            text("creation_state", "How far its set-up has come."),
            text("objective", "Its goal, in Snap's older terms."),
            object(
                "objective_v2_properties",
                text("objective_v2_type", "Its goal, such as SALES or TRAFFIC."),
                text("promotion_type", "What it promotes."),
                bool("is_auto_generated", "Whether Snap derived this goal from the older one.")),
            text("buy_model", "AUCTION or RESERVED."),
            text("reserved_type", "The kind of reserved buy."),
            integer("daily_budget_micro", "The most it may spend a day, in micro-currency."),
            integer("lifetime_spend_cap_micro", "The most it may ever spend, in micro-currency."),
            integer("auto_bid_max_bid_micro", "The ceiling on automatic bids, in micro-currency."),
            text("pacing_level", "Where the budget is paced: AD_SQUAD or CAMPAIGN."),
            integer("pacing_properties_version", "The version of its pacing settings."),
            object(
                "measurement_spec",
                text("ios_app_id", "The iOS app whose events it measures."),
                text("android_app_url", "The Android app whose events it measures.")),
            object(
                "regulations",
                bool("restricted_delivery_signals", "Whether it is for housing, credit or jobs."),
                text("candidate_ballot_information", "The candidate or ballot it concerns.")),
            object("product_properties", text("catalog_id", "The catalog that it advertises.")),
            object(
                "mobile_app_properties",
                text("mobile_app_id", "The app that it promotes."),
                text("skad_network_status", "Whether it uses SKAdNetwork."),
                text("app_optimization_type", "What it optimizes the app for.")),
            object(
                "shared_properties",
                text("shared_optimization_goal", "The goal that its ad squads share."),
                text("shared_ad_squad_bid_strategy", "The bid strategy that they share."),
                text("shared_conversion_location", "Where their conversions take place."),
                text("shared_conversion_window", "The conversion window that they share."),
                text("shared_pixel_id", "The pixel that they share."),
                integer("target_cost_in_micro", "Their target cost, in micro-currency.")));
  }

  static EntityTable adSquads() {
    return table("ad_squads", "One row per ad squad (ad set), deleted ones included.")
        .listedAt(Level.AD_SQUAD.endpoint())
        .selectedByDefault()
        .columns(
            idAndName("ad squad"),
            inherited("ad_account_id", "Its ad account."),
            text("campaign_id", "Its campaign."),
            lifeCycle(),
            text("effective_status", "Its status once its campaign's is taken into account."),
            text("creation_state", "How far its set-up has come."),
            text("type", "SNAP_ADS, LENS or FILTER."),
            text("child_ad_type", "The type of its ads."),
            text("story_ad_creative_type", "The type of creative in its Story Ads."),
            text("forced_view_setting", "How long viewers cannot skip its ads."),
            bidding(),
            placement(),
            targeting(),
            text("pixel_id", "The pixel that measures it."),
            json("event_sources", "The ids of its sources of events, by type."),
            json("measurement_provider_names", "The third parties that measure it."),
            object(
                "skadnetwork_properties",
                text("status", "Whether it is enrolled in SKAdNetwork."),
                text("ecid_enrollment_status", "Whether it has an SKAdNetwork campaign id."),
                bool("enable_skoverlay", "Whether its ads show the App Store overlay.")),
            object(
                "product_properties",
                text("product_set_id", "The product set that it advertises."),
                text("catalog_vertical", "The line of business of that catalog.")),
            integer("delivery_properties_version", "The version of its delivery settings."),
            text("created_by_app_id", "The app that created it."),
            text("created_by_user", "The user who created it."));
  }

  private static EntityColumns bidding() {
    return group(
        text("optimization_goal", "What delivery is optimized for."),
        text("conversion_window", "The attribution window that optimization uses."),
        text("billing_event", "What is paid for."),
        text("bid_strategy", "How bids are set."),
        integer("bid_micro", "The bid, in micro-currency."),
        bool("auto_bid", "Whether Snap sets the bid. Superseded by bid_strategy."),
        bool("target_bid", "Whether the bid is a target cost. Superseded by bid_strategy."),
        integer("roas_value_micro", "The least return on ad spend, in millionths."),
        integer("daily_budget_micro", "The daily budget, in micro-currency."),
        integer("lifetime_budget_micro", "The lifetime budget, in micro-currency."),
        text("delivery_constraint", "Which budget or goal limits delivery."),
        text("pacing_type", "How fast the budget is spent."),
        shortened(
            "campaign_budget_optimization_properties",
            "campaign_budget_optimization",
            integer("daily_min_spend_micro", "Its least daily share, in micro-currency."),
            integer("daily_max_spend_micro", "Its largest daily share, in micro-currency."),
            integer("lifetime_min_spend_micro", "Its least share in all, in micro-currency."),
            integer("lifetime_max_spend_micro", "Its largest share in all, in micro-currency.")),
        text("reach_and_frequency_status", "The state of its reserved buy."),
        integer("reach_goal", "The people that a reserved buy is to reach."),
        integer("impression_goal", "The impressions that a reserved buy is to get."),
        integer("reach_and_frequency_rate_micro", "The reserved price, in micro-currency.")
            .orSentAs("reach_and_frequency_micro"));
  }

  private static EntityColumns placement() {
    return group(
        text("placement", "Superseded by the placement_v2 columns."),
        object(
            "placement_v2",
            text("config", "Whether placement is automatic or custom."),
            json("platforms", "The platforms that it runs on."),
            json("snapchat_positions", "The places in Snapchat where it runs."),
            object(
                "inclusion",
                json("content_types", "The kinds of content to run beside."),
                json("premium_content_bundle_ids", "The premium bundles to run in.")),
            object("exclusion", json("content_types", "The kinds of content to avoid."))),
        object("brand_safety_config", text("inventory_option", "How strict brand safety is.")),
        json("ad_scheduling_config", "The hours in which it runs, by weekday."),
        object(
            "cap_and_exclusion_config",
            json("frequency_cap_config", "How often one person may see its ads."),
            bool("is_industry_exclusive", "Whether it shuts out others of its industry."),
            bool("is_industry_competitively_separated", "Whether it keeps apart from rivals.")));
  }

  private static EntityColumns targeting() {
    return group(
        text("targeting_reach_status", "Whether its audience is large enough."),
        object(
            "targeting",
            bool("regulated_content", "Whether its content is restricted by age."),
            json(
                    "geos",
                    "Countries, regions and postal codes. Over 500 take a request of their own.")
                .orElse(SeparatedGeos::cell, SeparatedGeos.INPUTS),
            json("locations", "Circles on the map."),
            json("demographics", "Ages, genders and languages."),
            json("devices", "Operating systems, makes and carriers."),
            json("interests", "Interest categories."),
            json("segments", "Audience segments."),
            json("product_audiences", "People who engaged with a product set."),
            json("app_install_states", "Whether people must have the app or lack it."),
            bool("enable_targeting_expansion", "Whether Snap may widen the audience."),
            json("auto_expansion_options", "How Snap may widen it."),
            json(
                "separated_types",
                "The criteria that Snap keeps apart for their length, such as GEO.")));
  }

  static EntityTable ads() {
    return table("ads", "One row per ad, deleted ones included.")
        .listedAt(Level.AD.endpoint())
        .selectedByDefault()
        .columns(
            idAndName("ad"),
            inherited("ad_account_id", "Its ad account."),
            inherited("campaign_id", "Its campaign.")
                .orElse(
                    (scan, ids, cells) ->
                        EntityNames.campaignOf(scan.snapshot(), ids, cells.get("ad_squad_id")),
                    List.of("ad_squad_id")),
            text("ad_squad_id", "Its ad squad."),
            text("creative_id", "The creative that it shows."),
            lifeCycle(),
            text("effective_status", "Its status once its parents' are taken into account."),
            text("type", "The ad's format."),
            text("render_type", "STATIC or DYNAMIC."),
            text("review_status", "PENDING, APPROVED or REJECTED."),
            json("review_status_reasons", "Why the review came out as it did."),
            json("review_rejection_ids", "The ids of the reasons for a rejection."),
            text("approval_type", "The kind of approval that it got."),
            json("conditional_approval_reason_ids", "The ids of the conditions of its approval."),
            json("conditional_approval_reason_texts", "Those conditions in words."),
            text("paying_advertiser_name", "Who pays for it, if it is political."),
            json("third_party_paid_impression_tracking_urls", "Trackers called on an impression."),
            json("third_party_on_swipe_tracking_urls", "Trackers called on a swipe.")
                .orSentAs("third_party_swipe_tracking_urls"));
  }

  private static EntityColumns lifeCycle() {
    return group(
        timestamps(),
        bool("deleted", "Whether it has been deleted.").orElse(false),
        text("status", "ACTIVE or PAUSED."),
        json("delivery_status", "Why it is or is not running."),
        instant("start_time", "When it is set to start."),
        instant("end_time", "When it is set to end."));
  }
}
