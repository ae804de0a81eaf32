package snapchatads.demo.samples;

import static java.util.Map.entry;
import static snapchatads.demo.samples.Samples.NAMED;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;

/** Samples of creatives: two in three open a tagged web page, and the rest take the other types. */
final class CreativeSamples {
  private static final String COMMON =
      NAMED
          + """
          ad_account_id:'$parent', ad_product:'SNAP_AD', render_type:'STATIC', shareable:true,
          packaging_status:'SUCCESS', review_status:'APPROVED', headline:'See what is new',
          top_snap_media_id:'$MEDIA', top_snap_crop_position:'MIDDLE',\
          """;
  private static final String WEB_VIEW =
      """
      call_to_action:'SHOP_NOW', web_view_properties:{url:'$url', block_preload:false,
        allow_snap_javascript_sdk:false, use_immersive_mode:false, deep_link_urls:[],
        web_browser_type:'SNAP'},\
      """;
  private static final String APP =
      "app_name:'Shop', ios_app_id:'1000000001', android_app_url:'example.shop',"
          + " icon_media_id:'$MEDIA',";
  private static final List<Map.Entry<String, String>> OTHERS =
      List.of(
          entry(
              "SNAP_AD",
              """
              brand_name:'Shop', review_status_details:'Approved', cta_color_display_mode:'AUTO',
              favorite_display_mode:'SHOW', forced_view_eligibility:'FULL_DURATION',
              playback_type:'LOOPING', offer_disclaimer_id:null, creator_partnership_type:'NONE',
              primary_profile:'BRAND', semantic_id:'semantic-$id', url_macro_parameters:'src=snap',
              created_by_app_id:'app-$ORGANIZATION', created_by_user:'$MEMBER',
              last_updated_by_app_id:'app-$ORGANIZATION', last_updated_by_user:'$MEMBER',
              profile_properties:{profile_id:'profile-$parent'},
              creator_profile_properties:{profile_id:'creator-$parent'},
              profile_tagged_in_headline:{profile_id:'tagged-$parent'},
              ar_extension_properties:{lens_media_id:'$MEDIA'},
              chat_properties:{additional_messages:[{text:'Hello'}], wallpaper_media_id:'$MEDIA',
                default_responses:[{text:'Thanks'}], response_interaction_setting:'AUTO'},\
              """),
          entry(
              "APP_INSTALL",
              "app_install_properties:{"
                  + APP
                  + """
                  enable_skoverlay:true, ios_app_end_card_media_ids:['$MEDIA'],
                  android_app_end_card_media_ids:['$MEDIA']},\
                  """),
          entry(
              "DEEP_LINK",
              "deep_link_properties:{"
                  + APP
                  + """
                  deep_link_uri:'shop://sale', fallback_type:'WEB_SITE',
                  web_view_fallback_url:'$url', product_page_id:'page-1'},\
                  """),
          entry(
              "COLLECTION",
              """
              render_type:'DYNAMIC',
              dynamic_render_properties:{dynamic_template_id:'template-$parent',
                product_set_id:'$PRODUCT_SET'},
              collection_properties:{interaction_zone_id:'$INTERACTION_ZONE',
                default_fallback_interaction_type:'WEB_VIEW', web_view_properties:{url:'$url'},
                showcase_properties:{enabled:true}},\
              """),
          entry(
              "COMPOSITE",
              "preview_creative_id:'preview-$id',"
                  + " composite_properties:{creative_ids:['part-$id']},"),
          entry(
              "PREVIEW",
              """
              preview_properties:{preview_media_id:'$MEDIA', logo_media_id:'$MEDIA',
                preview_headline:'Take a look'},\
              """),
          entry("AD_TO_LENS", "ad_to_lens_properties:{lens_media_id:'$MEDIA'},"),
          entry(
              "AD_TO_CALL",
              "ad_to_call_properties:{phone_number_id:'$PHONE_NUMBER', message:'Call'},"),
          entry(
              "AD_TO_MESSAGE",
              "ad_to_message_properties:{phone_number_id:'$PHONE_NUMBER', message:'Hi'},"),
          entry("AD_TO_PLACE", "ad_to_place_properties:{place_id:'place-$parent'},"),
          entry("LONGFORM_VIDEO", "longform_video_properties:{video_media_id:'$MEDIA'},"),
          entry("REMINDER", "reminder_properties:{event_detail_id:'event-$id'},"),
          entry(
              "LEAD_GENERATION",
              "lead_generation_form_id:'$LEAD_GENERATION_FORM', offer_disclaimer_id:'terms-$id',"));

  private CreativeSamples() {}

  static String of(Entity creative) {
    return "type:'" + type(creative) + "'," + sample(creative).getValue() + COMMON;
  }

  static String type(Entity creative) {
    return sample(creative).getKey();
  }

  static String landingUrl(Entity creative) {
    Entity ad = Objects.requireNonNullElse(creative.partner, creative);
    return "https://shop.example/?utm_source=snapchat&utm_medium=paid_social"
        + ("&utm_campaign=" + slug(ad.above(EntityKind.CAMPAIGN).orElse(ad)))
        + ("&utm_term=" + slug(ad.above(EntityKind.AD_SQUAD).orElse(ad)))
        + ("&utm_content=" + slug(ad));
  }

  private static String slug(Entity entity) {
    return entity.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_");
  }

  private static Map.Entry<String, String> sample(Entity creative) {
    return creative.ordinal % 3 == 2
        ? OTHERS.get(creative.ordinal / 3 % OTHERS.size())
        : entry("WEB_VIEW", WEB_VIEW);
  }
}
