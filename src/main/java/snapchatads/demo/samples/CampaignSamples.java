package snapchatads.demo.samples;

import static snapchatads.demo.samples.Samples.NAMED;

import java.util.Objects;
import snapchatads.demo.world.Entity;

/** Samples of campaigns, ad squads and ads. The first of each lacks the nested objects. */
final class CampaignSamples {
  private static final String COMMON = NAMED + "status:'ACTIVE', delivery_status:['VALID'],";
  private static final Samples CAMPAIGNS =
      Samples.of(
          COMMON
              + """
              ad_account_id:'$parent', start_time:'$created', objective:'WEB_CONVERSION',
              buy_model:'AUCTION', creation_state:'PUBLISHED', pacing_level:'AD_SQUAD',\
              """,
          "",
          """
          lifetime_spend_cap_micro:250000000000, pacing_level:'CAMPAIGN',
          pacing_properties_version:2, auto_bid_max_bid_micro:12000000,
          objective_v2_properties:{objective_v2_type:'SALES', promotion_type:'WEBSITE',
            is_auto_generated:false},
          regulations:{restricted_delivery_signals:false, candidate_ballot_information:'None'},
          product_properties:{catalog_id:'$CATALOG'},
          shared_properties:{shared_optimization_goal:'PIXEL_PURCHASE', shared_pixel_id:'$PIXEL',
            shared_ad_squad_bid_strategy:'TARGET_COST', shared_conversion_location:'WEB',
            shared_conversion_window:'SWIPE_28DAY_VIEW_1DAY', target_cost_in_micro:18000000},\
          """,
          """
          objective:'APP_INSTALL', buy_model:'RESERVED', reserved_type:'REACH_AND_FREQUENCY',
          measurement_spec:{ios_app_id:'1000000001', android_app_url:'example.shop'},
          mobile_app_properties:{skad_network_status:'ENROLLED', mobile_app_id:'$MOBILE_APP',
            app_optimization_type:'SKAN'},\
          """);
  private static final Samples AD_SQUADS =
      Samples.of(
          COMMON
              + """
              campaign_id:'$parent', effective_status:'ACTIVE', type:'SNAP_ADS',
              start_time:'$created', billing_event:'IMPRESSION', bid_strategy:'AUTO_BID',
              auto_bid:true, target_bid:false, delivery_constraint:'DAILY_BUDGET',
              pacing_type:'STANDARD', optimization_goal:'SWIPES', creation_state:'PUBLISHED',
              targeting_reach_status:'VALID', placement:'UNSUPPORTED',
              placement_v2:{config:'AUTOMATIC'},
              targeting:{regulated_content:false, geos:[{country_code:'$country'}]},\
              """,
          "",
          """
          bid_strategy:'LOWEST_COST_WITH_MAX_BID', bid_micro:9500000, auto_bid:false,
          roas_value_micro:2500000, optimization_goal:'PIXEL_PURCHASE', pixel_id:'$PIXEL',
          conversion_window:'SWIPE_28DAY_VIEW_1DAY', child_ad_type:'REMOTE_WEBPAGE',
          story_ad_creative_type:'WEB_VIEW', forced_view_setting:'NONE',
          delivery_properties_version:1767225600000, measurement_provider_names:['DOUBLEVERIFY'],
          created_by_app_id:'app-$ORGANIZATION', created_by_user:'$MEMBER',
          placement_v2:{config:'CUSTOM', platforms:['SNAPCHAT'],
            snapchat_positions:['INTERSTITIAL_USER', 'FEED'], exclusion:{content_types:['NEWS']},
            inclusion:{content_types:['SPORTS'], premium_content_bundle_ids:['bundle-1']}},
          targeting:{regulated_content:false, enable_targeting_expansion:true,
            geos:[{country_code:'us', region_id:['5'], postal_code:['02108'], operation:'INCLUDE'}],
            demographics:[{min_age:'18', max_age:'34', age_groups:['18-20'], gender:'FEMALE',
              languages:['en'], operation:'INCLUDE'}],
            devices:[{os_type:'iOS', os_version_min:'15.0'}],
            interests:[{category_id:['SLC_1'], operation:'INCLUDE'}],
            segments:[{segment_id:['$SEGMENT'], operation:'EXCLUDE'}],
            locations:[{operation:'INCLUDE', circles:[{latitude:45.5152, longitude:-122.6784,
              radius:2.5, unit:'KILOMETERS', name:'Downtown'}]}],
            product_audiences:[{product_set:'$PRODUCT_SET', event_type:'ADD_CART',
              retention_seconds:1209600, operation:'INCLUDE'}],
            app_install_states:'NOT_INSTALLED',
            auto_expansion_options:{interest_expansion_option:{enabled:true}}},
          brand_safety_config:{inventory_option:'LIMITED_INVENTORY'},
          product_properties:{product_set_id:'$PRODUCT_SET', catalog_vertical:'COMMERCE'},
          event_sources:{PIXEL:['$PIXEL']},
          campaign_budget_optimization_properties:{daily_min_spend_micro:1000000,
            daily_max_spend_micro:9000000000, lifetime_min_spend_micro:20000000,
            lifetime_max_spend_micro:90000000000},\
          """,
          """
          lifetime_budget_micro:120000000000, delivery_constraint:'REACH_AND_FREQUENCY',
          reach_and_frequency_status:'ACTIVE', reach_goal:400000, impression_goal:3000000000,
          reach_and_frequency_rate_micro:5200000,
          targeting:{regulated_content:false, separated_types:['GEO']},
          skadnetwork_properties:{status:'ENROLLED', ecid_enrollment_status:'ATTACHED',
            enable_skoverlay:true},
          ad_scheduling_config:{monday:{hour_of_day:[8,9,10]}, saturday:{hour_of_day:[20,21]}},
          cap_and_exclusion_config:{is_industry_exclusive:false,
            is_industry_competitively_separated:true,
            frequency_cap_config:[{frequency_cap_count:4, frequency_cap_type:'IMPRESSIONS',
              time_interval:7, frequency_cap_interval:'DAYS'}]},\
          """);
  private static final Samples ADS =
      Samples.of(
          COMMON
              + """
              ad_squad_id:'$parent', creative_id:'$CREATIVE', effective_status:'ACTIVE',
              render_type:'STATIC', review_status:'APPROVED',\
              """,
          "",
          """
          approval_type:'STANDARD', review_rejection_ids:[], conditional_approval_reason_ids:[],
          conditional_approval_reason_texts:[], review_status_reasons:['Approved after an edit'],
          paying_advertiser_name:'Paper Kite Media', start_time:'$created',
          end_time:'2099-01-01T00:00:00.000Z',
          third_party_paid_impression_tracking_urls:[{tracking_url:'https://track.example/seen',
            expandedTrackingUrl:'https://track.example/seen?ad=$id', trackingUrlMetadata:null}],
          third_party_on_swipe_tracking_urls:[{tracking_url:'https://track.example/swiped',
            expandedTrackingUrl:'https://track.example/swiped?ad=$id', trackingUrlMetadata:null}],\
          """,
          "");

  private CampaignSamples() {}

  static String of(Entity entity) {
    return switch (entity.kind()) {
      case CAMPAIGN -> CAMPAIGNS.pick(entity);
      case AD_SQUAD -> AD_SQUADS.pick(entity);
      default -> {
        String type = CreativeSamples.type(Objects.requireNonNull(entity.partner));
        yield ADS.pick(entity) + "type:'" + type.replace("WEB_VIEW", "REMOTE_WEBPAGE") + "',";
      }
    };
  }
}
