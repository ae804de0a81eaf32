package snapchatads.demo.samples;

import static snapchatads.demo.samples.Samples.ID;
import static snapchatads.demo.samples.Samples.NAMED;
import static snapchatads.demo.samples.Samples.TIMES;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.SnapTimes;

/** Samples of what an account holds besides campaigns and creatives. */
public final class AccountSamples {
  private static final String OWNED = "ad_account_id:'$AD_ACCOUNT',";
  private static final String VISIBLE = "visible_to:['AdAccountEntity_$AD_ACCOUNT'],";

  private AccountSamples() {}

  static Samples of(EntityKind kind) {
    return switch (kind) {
      case INTERACTION_ZONE ->
          Samples.of(
              NAMED
                  + OWNED
                  + """
                  headline:'SHOP_NOW', render_type:'STATIC',
                  creative_element_ids:['first-$id', 'second-$id'],\
                  """);
      case MEDIA ->
          Samples.of(
              ID
                  + TIMES
                  + OWNED
                  + """
                  media_status:'READY', download_link:'https://media.example/$id', hash:'q1w2e3r4',
                  visibility:'VISIBLE', is_demo_media:false,\
                  """,
              """
              type:'VIDEO', file_name:'spot.mp4', file_size_in_bytes:4831022,
              duration_in_seconds:9.984, media_usages:['TOP_SNAP'], video_metadata:{width_px:1080,
                height_px:1920, rotation:null, integrated_loudness:null, true_peak:null},\
              """,
              """
              name:'$name', type:'VIDEO', file_name:'cut.mp4', duration_in_seconds:6,
              video_metadata:{width_px:1080, height_px:1920, rotation:90,
                integrated_loudness:-16.3, true_peak:-1.25},\
              """,
              """
              name:'$name', type:'IMAGE', file_name:'still.png', file_size_in_bytes:312044,
              image_metadata:{width_px:1080, height_px:1920, image_format:'PNG'},\
              """,
              """
              name:'$name', type:'LENS_PACKAGE', media_status:'PENDING_UPLOAD',
              lens_package_metadata:{lens_applicable_types:['FACE'], lens_icon_media_id:'$MEDIA',
                default_camera:'FRONT'},\
              """);
      case SEGMENT ->
          Samples.of(
              ID
                  + OWNED
                  + VISIBLE
                  + """
                  name:'$name', created_at:'$created', organization_id:'$ORGANIZATION',
                  status:'ACTIVE', upload_status:'COMPLETE', targetable_status:'READY',\
                  """,
              TIMES
                  + """
                  description:'Past customers', source_type:'FIRST_PARTY', retention_in_days:9999,
                  approximate_number_users:48200,\
                  """,
              TIMES
                  + """
                  source_type:'LOOKALIKE', retention_in_days:180, approximate_number_users:2100000,
                  creation_spec:{seed_segment_id:'$id', country:'US', type:'BALANCE',
                    engagement_type:'PROFILE_VIEW', source_profile_id:'profile-$AD_ACCOUNT'},\
                  """,
              "description:'A/B test cell', source_type:'ENGAGEMENT', retention_in_days:30,");
      case PIXEL ->
          Samples.of(
              NAMED
                  + OWNED
                  + VISIBLE
                  + """
                  status:'ACTIVE', effective_status:'ACTIVE',
                  pixel_javascript:'<script>\\n  track("PAGE_VIEW");\\n</script>',\
                  """,
              """
              organization_id:'$ORGANIZATION', last_updated_by_app_id:'app-$ORGANIZATION',
              last_updated_by_user:'$MEMBER',\
              """,
              "");
      case CUSTOM_CONVERSION ->
          Samples.of(
              ID + "name:'$name', event_source:{id:'$parent', type:'$parentKind'},",
              TIMES
                  + """
                  description:'Large orders', event_type:'PURCHASE',
                  rules:[{key:'PRICE', operator:'GREATER_THAN', values:['100']}],\
                  """,
              "event_type:'SIGN_UP',");
      case PHONE_NUMBER ->
          Samples.of(
              NAMED
                  + """
                  country_code:'US', numerical_country_code:'1', phone_number:'5035550100',
                  verification_status:'VERIFIED',\
                  """);
      case INVOICE ->
          Samples.of(
              OWNED
                  + """
                  invoice_id:'$id', org_id:'$ORGANIZATION', currency:'$currency',
                  created_at:'$created', due_date:'$updated', last_modified:'$updated',
                  line_last_modified:'$updated',\
                  """,
              """
              document_number:'0010045', netsuite_file_id:'88001', amount_cent:1234567,
              customer:{name:'Accounts payable', netsuite_id:'5501'}, invoice_status:'COLLECTED',
              billing_period:'January 2026',\
              """,
              """
              document_number:'0010046', amount_cent:98050, invoice_status:'SENT_FOR_COLLECTION',
              billing_period:'February 2026',\
              """);
      case LEAD_GENERATION_FORM ->
          Samples.of(
              NAMED
                  + OWNED
                  + """
                  title:'Stay in touch', description:'News and offers',
                  privacy_policy_url:'https://shop.example/privacy',\
                  """,
              "form_fields:[{type:'EMAIL', is_required:true}],",
              """
              banner_media_id:'$MEDIA', strategy_type:'HIGHER_INTENT',
              form_fields:[{type:'CUSTOM', is_required:false, custom_form_field_properties:{
                type:'MULTIPLE_CHOICE', description:'Size', multiple_choice_descriptions:['S','L'],
                multiple_choice_options:[{choice_description:'S',
                  option_preferred_status:'PREFERRED'}]}}],
              legal_disclosures:{title:'Terms', description:'Please read',
                consent_form_fields:[{consent_description:'I agree', required:true}]},
              end_page_properties:{call_to_action:'VIEW', url:'https://shop.example/thanks'},\
              """);
      default -> throw new IllegalArgumentException("No samples of " + kind);
    };
  }

  /** A pixel's events by domain, for the last seven days. */
  public static JsonFields domainStats(Entity pixel) {
    Instant end = pixel.world().now().truncatedTo(ChronoUnit.DAYS);
    String times =
        "start_time:'"
            + SnapTimes.text(end.minus(Duration.ofDays(7)), ZoneOffset.UTC)
            + "', end_time:'"
            + SnapTimes.text(end, ZoneOffset.UTC)
            + "',";
    return EntityFields.of(
        pixel,
        ID
            + times
            + """
            type:'PIXEL', domains:[{domain_name:'shop.example', total_events:18230},
              {domain_name:'blog.shop.example', total_events:940}]\
            """);
  }

  /** An entity's audit log, newest first. */
  public static List<JsonFields> changelog(Entity entity) {
    String common =
        """
        entity_id:'$id', entity_type:'$kind', name:'$name', user_id:'$MEMBER',
        email:'buying@agency.example', app_id:'app-$ORGANIZATION', app_name:'Ads Manager',\
        """;
    String created =
        """
        id:'created-$id', action:'CREATED', event_at:'$created', created_at:'$created',
        updated_at:'$created', update_value_records:{status:{after_value:'"ACTIVE"'}}\
        """;
    String changed =
        """
        id:'changed-$id', event_at:'$updated', created_at:'$updated', updated_at:'$updated',
        update_value_records:{status:{before_value:'"ACTIVE"', after_value:'"PAUSED"'}},\
        """
            + (entity.isDeleted() ? "action:'DELETED'" : "action:'UPDATED'");
    boolean edited = entity.isDeleted() || entity.updated().isAfter(entity.created());
    return (edited ? Stream.of(changed, created) : Stream.of(created))
        .map(event -> EntityFields.of(entity, common + event))
        .toList();
  }
}
