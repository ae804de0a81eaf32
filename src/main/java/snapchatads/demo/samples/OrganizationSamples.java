package snapchatads.demo.samples;

import static snapchatads.demo.samples.Samples.ID;
import static snapchatads.demo.samples.Samples.NAMED;
import static snapchatads.demo.samples.Samples.TIMES;

import java.util.Objects;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;

/** Samples of organizations and of what they own directly. */
public final class OrganizationSamples {
  public static final String USER =
      """
      me:{id:'7c0f5d52-1b1e-4a55-9d0e-3f6f4f2a9b10', created_at:'2020-01-01T00:00:00.000Z',
        updated_at:'2020-01-01T00:00:00.000Z', email:'reports@agency.example',
        organization_id:'0d3c1c0e-52a4-4c0b-8f0a-6a1f6f0c7e21', display_name:'Reporting',
        snapchat_username:'demo-reports', member_status:'MEMBER',
        bitmoji:{avatar_id:'100-1', selfie_id:'200', background_id:'300', scene_id:'400'}}\
      """;
  public static final String NESTED_ACCOUNT =
      NAMED
          + "type:'PARTNER', status:'ACTIVE', currency:'$currency', timezone:'$zone',"
          + " roles:['reports']";

  private static final String ADDRESS =
      """
      address_line_1:'1 Example Street', locality:'Portland', country:'US', postal_code:'97201',
      administrative_district_level_1:'US-OR',\
      """;
  private static final String CATALOG_NAMED =
      ID + "name:'$name', created_at:'$createdMicros', updated_at:'$updatedMicros',";

  private OrganizationSamples() {}

  static Samples of(EntityKind kind) {
    return switch (kind) {
      case ORGANIZATION ->
          Samples.of(
              NAMED + ADDRESS + "type:'ENTERPRISE', state:'ACTIVE',",
              """
              contact_name:'Front desk', contact_email:'hello@agency.example', tax_type:'NONE',
              contact_phone:'+15035550100', contact_phone_optin:false, accepted_term_version:'8',
              is_agency:true, configuration_settings:{notifications_enabled:true},
              roles:['member','data_admin'], my_display_name:'Reporting', my_member_id:'$MEMBER',
              my_invited_email:'reports@agency.example', createdByCaller:false,\
              """,
              "");
      case AD_ACCOUNT ->
          Samples.of(
              NAMED
                  + """
                  organization_id:'$parent', type:'PARTNER', status:'ACTIVE', currency:'$currency',
                  timezone:'$zone', advertiser:'$name', advertiser_organization_id:'$parent',
                  funding_source_ids:['$FUNDING_SOURCE'], billing_center_id:'$BILLING_CENTER',
                  billing_type:'REVOLVING', agency_representing_client:false,
                  client_paying_invoices:false,\
                  """,
              "",
              """
              type:'DIRECT', brand_name:'$name', billing_type:'IO', test:false,
              lifetime_spend_cap_micro:5000000000000, paying_advertiser_name:'$name',
              regulations:{restricted_delivery_signals:false}, agency_representing_client:true,
              client_based_in_country:'DE', delivery_status:['VALID'],
              agency_client_metadata:{name:'$name', email:'billing@client.example', city:'Berlin',
                address_line_1:'Beispielweg 2', administrative_district_level_1:'DE-BE',
                country:'DE', zipcode:'01067', tax_id:'DE000000000'},\
              """);
      case FUNDING_SOURCE ->
          Samples.of(
              NAMED + "status:'ACTIVE', currency:'USD',",
              """
              type:'LINE_OF_CREDIT', total_budget_micro:250000000000, credit_account_type:'CREDIT',
              budget_spent_micro:61500000000, available_credit_micro:188500000000,\
              """,
              """
              type:'CREDIT_CARD', card_type:'VISA', last_4:'0042', expiration_month:'09',
              expiration_year:'2031', daily_spend_limit_micro:5000000000,
              daily_spend_limit_currency:'USD',\
              """,
              """
              type:'COUPON', status:'REDEEMED', value_micro:350000000, start_date:'$created',
              end_date:'2031-01-01T00:00:00.000Z',\
              """,
              "type:'PAYPAL', email:'pay@agency.example',");
      case BILLING_CENTER ->
          Samples.of(
              NAMED
                  + ADDRESS
                  + """
                  organization_id:'$parent', email_address:'billing@agency.example',
                  alternative_email_addresses:['finance@agency.example'],\
                  """);
      case MEMBER ->
          Samples.of(
              ID + TIMES + "organization_id:'$parent',",
              "email:'reports@agency.example', display_name:'Reporting', member_status:'MEMBER',",
              "email:'buying@agency.example', display_name:'Buying', member_status:'INVITED',");
      case CATALOG ->
          Samples.of(
              CATALOG_NAMED
                  + """
                  organization_id:'$parent', vertical:'COMMERCE', source:'FEED',
                  default_product_set_id:'$PRODUCT_SET',
                  event_sources:[{id:'$PIXEL', type:'PIXEL'}],\
                  """);
      case PRODUCT_SET ->
          Samples.of(
              CATALOG_NAMED + "catalog_id:'$parent',",
              "",
              "filter:{AND:[{AVAILABILITY:{EQ:'IN_STOCK'}}, {PRICE:{LT:'50'}}]},");
      case PRODUCT_FEED ->
          Samples.of(
              CATALOG_NAMED + "catalog_id:'$parent', status:'ACTIVE', default_currency:'USD',",
              """
              feed_type:'PRIMARY', source:'URL',
              schedule:{url:'https://shop.example/feed.csv', username:'feeds',
                password:'demo-feed-password', timezone:'America/Los_Angeles', interval_count:1,
                interval_type:'MONTHLY', day_of_month:1, day_of_week:'MONDAY', hour:4, minute:30},\
              """,
              "feed_type:'SUPPLEMENTAL', parent_feed_id:'$PRODUCT_FEED',");
      case TRANSACTION ->
          Samples.of(
              ID
                  + """
                  account_id:'$AD_ACCOUNT', status:'COMPLETED', payment_action_id:'action-$id',
                  credential_id:'credential-$FUNDING_SOURCE', credential_type:'CREDIT_CARD',
                  payment_method_id:'$FUNDING_SOURCE', created_time:'$created',
                  last_update_time:'$updated',\
                  """,
              "payment_action_type:'VERIFICATION', total_amount:{amount:100,"
                  + " currency_type:'$currency'},",
              """
              payment_action_type:'CHARGE', total_amount:{amount:125000, currency_type:'$currency'},
              payment_items:[{payment_item_id:'item-$id', name:'Advertising', quantity:1,
                start_date:'$created', end_date:'$updated',
                subtotal_amount:{amount:125000, currency_type:'$currency'}}],\
              """);
      case MOBILE_APP ->
          Samples.of(
              NAMED
                  + """
                  container_kind:'Organizations', container_id:'$parent', ios_app_id:'1000000001',
                  ios_app_id_verified:true, android_app_url:'example.shop',
                  android_app_url_verified:false, mobile_measurement_partners:['APPSFLYER'],
                  visible_to:['OrganizationEntity_$ORGANIZATION'],\
                  """);
      default -> throw new IllegalArgumentException("No samples of " + kind);
    };
  }

  /** Real roles have no timestamps; documented ones do. */
  static String role(Entity role) {
    String level =
        switch (Objects.requireNonNull(role.parent()).kind()) {
          case AD_ACCOUNT ->
              "container_kind:'AdAccounts', ad_account_id:'$parent', type:'reports',";
          case CATALOG -> "container_kind:'Catalogs', catalog_id:'$parent', type:'catalog_admin',";
          default -> "container_kind:'Organizations', organization_id:'$parent', type:'member',";
        };
    return Samples.of(ID + level + "member_id:'$MEMBER', container_id:'$parent',", "", TIMES)
        .pick(role);
  }
}
