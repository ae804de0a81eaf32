package snapchatads.demo.world;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The kinds of entity, with the keys that Snap's replies put them under. */
public enum EntityKind {
  ORGANIZATION("organizations", "organization"),
  FUNDING_SOURCE("fundingsources", "fundingsource"),
  BILLING_CENTER("billingcenters", "billingcenter"),
  MEMBER("members", "member"),
  ROLE("roles", "role"),
  AD_ACCOUNT("adaccounts", "adaccount"),
  CAMPAIGN("campaigns", "campaign"),
  AD_SQUAD("adsquads", "adsquad"),
  AD("ads", "ad"),
  CREATIVE("creatives", "creative"),
  INTERACTION_ZONE("interaction_zones", "interaction_zone"),
  MEDIA("media", "media"),
  SEGMENT("segments", "segment"),
  PIXEL("pixels", "pixel"),
  CUSTOM_CONVERSION("custom_conversions", "custom_conversion"),
  PHONE_NUMBER("phone_numbers", "phone_number"),
  CATALOG("catalogs", "catalog"),
  PRODUCT_SET("product_sets", "product_set"),
  PRODUCT_FEED("product_feeds", "product_feed"),
  INVOICE("invoices", "invoice"),
  TRANSACTION("transactions", "transaction"),
  LEAD_GENERATION_FORM("lead_generation_forms", "lead_generation_form"),
  MOBILE_APP("mobile_apps", "mobile_app"),
  FEED_UPLOAD("feed_uploads", "feed_upload"),
  DYNAMIC_TEMPLATE("dynamic_templates", "dynamic_template");

  public final String plural;
  public final String singular;

  EntityKind(String plural, String singular) {
    this.plural = plural;
    this.singular = singular;
  }

  public static Optional<EntityKind> withPlural(String plural) {
    return Arrays.stream(values()).filter(kind -> kind.plural.equals(plural)).findFirst();
  }

  /** The kinds that have a list under an entity of this kind. */
  public List<EntityKind> lists() {
    return switch (this) {
      case ORGANIZATION ->
          List.of(
              FUNDING_SOURCE,
              BILLING_CENTER,
              MEMBER,
              ROLE,
              AD_ACCOUNT,
              CATALOG,
              TRANSACTION,
              MOBILE_APP);
      case AD_ACCOUNT ->
          List.of(
              ROLE,
              CAMPAIGN,
              AD_SQUAD,
              AD,
              CREATIVE,
              INTERACTION_ZONE,
              MEDIA,
              SEGMENT,
              PIXEL,
              PHONE_NUMBER,
              INVOICE,
              LEAD_GENERATION_FORM,
              MOBILE_APP,
              DYNAMIC_TEMPLATE);
      case CAMPAIGN -> List.of(AD_SQUAD, AD);
      case AD_SQUAD -> List.of(AD);

      case CATALOG -> List.of(ROLE, PRODUCT_SET, PRODUCT_FEED);
      case PRODUCT_FEED -> List.of(FEED_UPLOAD);
      case PIXEL, MOBILE_APP -> List.of(CUSTOM_CONVERSION);
      default -> List.of();
    };
  }

  public boolean hasStats() {
    return this == AD_ACCOUNT || outlivesDeletion() || isShown();
  }

  /** Whether its stats are those of the ads that show it. */
  public boolean isShown() {
    return this == CREATIVE || this == MEDIA;
  }

  /** Whether a deleted one can still be read, with {@code read_deleted_entities}. */
  public boolean outlivesDeletion() {
    return this == CAMPAIGN || this == AD_SQUAD || this == AD;
  }

  public boolean hasChangelog() {
    return this == CREATIVE || this == DYNAMIC_TEMPLATE || outlivesDeletion();
  }

  public boolean hasOwnPath() {
    return !List.of(ROLE, PHONE_NUMBER, INVOICE, TRANSACTION, FEED_UPLOAD).contains(this);
  }

  public boolean takesLimit() {
    return this != FUNDING_SOURCE && this != MEMBER && this != FEED_UPLOAD;
  }
}
