package snapchatads.tables.definitions;

import static snapchatads.tables.entities.EntityColumns.*;
import static snapchatads.tables.entities.EntityColumns.date;
import static snapchatads.tables.entities.EntityColumns.idAndName;
import static snapchatads.tables.entities.EntityTable.table;
import static snapchatads.tables.entities.FollowUp.each;
import static snapchatads.tables.lists.ListEndpoint.list;

import java.util.List;
import snapchatads.tables.Table;
import snapchatads.tables.entities.EntityColumn;
import snapchatads.tables.entities.EntityColumns;
import snapchatads.tables.entities.EntityTable;
import snapchatads.tables.lists.ListEndpoint;

/** Audiences and the sources of events. Accounts share them, so the account is part of each key. */
final class AudienceTables {
  private static final ListEndpoint PIXELS = list("/adaccounts/{ad_account_id}/pixels");
  static final ListEndpoint PIXEL_DOMAINS =
      list("/pixels/{pixel_id}/domains/stats", "timeseries_stats", "timeseries_stat");
  private static final ListEndpoint MOBILE_APPS =
      list("/adaccounts/{ad_account_id}/mobile_apps").pagesOf(ListEndpoint.LARGE_PAGES);

  private static final EntityColumn LISTING_ACCOUNT =
      inherited("ad_account_id", "The ad account that lists it.");
  private static final EntityColumn ORGANIZATION =
      text("organization_id", "Its organization.").orInherited();

  private AudienceTables() {}

  static List<Table> all() {
    return List.of(
        audienceSegments(),
        pixels(),
        pixelDomainStats(),
        pixelEventStats(),
        mobileApps(),
        customConversions(),
        signalQuality());
  }

  private static Table audienceSegments() {
    return table(
            "audience_segments", "One row per audience segment and ad account that can use it.")
        .listedAt(list("/adaccounts/{ad_account_id}/segments").pagesOf(ListEndpoint.LARGE_PAGES))
        .key("id", "ad_account_id")
        .columns(
            idAndName("segment"),
            sharing(),
            timestamps(),
            text("description", "What it holds, in its owner's words."),
            text("status", "Whether it is in use."),
            text("source_type", "Where its people come from, such as FIRST_PARTY or LOOKALIKE."),
            text("upload_status", "How far the upload of its people has come."),
            text("targetable_status", "Whether ads can target it yet."),
            integer("retention_in_days", "How long people stay in it; 9999 means for ever."),
            integer("approximate_number_users", "Roughly how many people it holds."),
            object(
                "creation_spec",
                text("seed_segment_id", "The segment that a lookalike resembles."),
                text("country", "The country of a lookalike."),
                text("type", "Whether a lookalike favors likeness or reach."),
                text("engagement_type", "What its people did."),
                text("source_profile_id", "The public profile that they engaged with.")));
  }

  static EntityTable pixels() {
    return table("pixels", "One row per Snap Pixel and ad account that can use it.")
        .listedAt(PIXELS)
        .key("id", "ad_account_id")
        .columns(
            idAndName("pixel"),
            sharing(),
            timestamps(),
            text("status", "Whether it is switched on."),
            text("effective_status", "Whether it is in effect."),
            text("pixel_javascript", "The script to put on a site."),
            text("last_updated_by_app_id", "The app that last changed it."),
            text("last_updated_by_user", "The user who last changed it."));
  }

  private static Table pixelDomainStats() {
    return table(
            "pixel_domain_stats",
            "One row per pixel and ad account, with a week's events by domain.")
        .listedAt(PIXEL_DOMAINS.forEach("pixel_id", PIXELS))
        .key("id", "ad_account_id")
        .columns(
            text("id", "The pixel's id."),
            inherited("pixel_id", "The pixel's id, as other tables name it."),
            LISTING_ACCOUNT,
            ORGANIZATION,
            text("type", "Always PIXEL."),
            instant("start_time", "The start of the last seven days."),
            instant("end_time", "Their end."),
            json("domains", "Each domain's name and count of events."));
  }

  private static Table pixelEventStats() {
    return table(
            "pixel_event_stats",
            "One row per pixel, ad account, domain and day with events. Snap keeps a week.")
        .askedOf(each(pixels(), "pixel_id", PixelDays::ask))
        .keptFor(PixelDays.KEPT_DAYS)
        .key("pixel_id", "ad_account_id", "domain", "date")
        .columns(
            inherited("pixel_id", "The pixel's id."),
            LISTING_ACCOUNT,
            text("domain", "The site on which the events took place."),
            date("date", "The day, in the ad account's zone."),
            bool("is_complete", "Whether the day had ended when it was read."),
            integer("total_events", "All its events, whether or not an ad led to them."),
            json("event_type_breakdown", "Their count by type, such as PURCHASE."),
            json("os_type_breakdown", "Their count by operating system."),
            json("browser_type_breakdown", "Their count by browser."));
  }

  private static Table signalQuality() {
    return table(
            "signal_quality",
            "One row per pixel or app, ad account and kind of event, with Snap's advice on it.")
        .askedOf(
            each(pixels(), "source_id", list("/pixels/{source_id}/event_quality_scores"))
                .labelled("source_type", "PIXEL"),
            each(mobileApps(), "source_id", list("/mobile_apps/{source_id}/event_quality_scores"))
                .labelled("source_type", "MOBILE_APP"))
        .key("source_id", "ad_account_id", "action_source", "event_source", "event_type")
        .columns(
            inherited("source_id", "The id of the pixel or app."),
            inherited("source_type", "PIXEL or MOBILE_APP."),
            LISTING_ACCOUNT,
            text("action_source", "Where the events take place: WEB, OFFLINE or MOBILE_APP.")
                .orElse("UNKNOWN"),
            text("event_source", "How they reach Snap: API, SDK or MMP.").orElse("UNKNOWN"),
            text("event_type", "The event, such as PURCHASE.").orElse("UNKNOWN"),
            json("recommendations", "Each check's title, score (GOOD, OKAY or BAD) and priority."));
  }

  static EntityTable mobileApps() {
    return table("mobile_apps", "One row per Snap App ID and ad account that can use it.")
        .listedAt(MOBILE_APPS)
        .key("id", "ad_account_id")
        .columns(
            text("id", "The app's id at Snap."),
            text("name", "The app's name."),
            LISTING_ACCOUNT,
            text("container_kind", "The kind of its owner."),
            text("container_id", "The id of its owner."),
            json("visible_to", "Whom it is shared with."),
            timestamps(),
            text("ios_app_id", "Its id in the App Store."),
            bool("ios_app_id_verified", "Whether Snap has confirmed that id."),
            text("android_app_url", "Its id in Google Play."),
            bool("android_app_url_verified", "Whether Snap has confirmed that id."),
            json("mobile_measurement_partners", "The third parties that measure it."));
  }

  private static Table customConversions() {
    return table(
            "custom_conversions", "One row per custom conversion and ad account that can use it.")
        .listedAt(
            list("/pixels/{pixel_id}/custom_conversions").forEach("pixel_id", PIXELS),
            list("/mobile_apps/{mobile_app_id}/custom_conversions")
                .forEach("mobile_app_id", MOBILE_APPS))
        .key("id", "ad_account_id")
        .columns(
            text("id", "The conversion's id. Its metric is conversion_ followed by this id."),
            text("name", "The conversion's name."),
            LISTING_ACCOUNT,
            ORGANIZATION,
            inherited("pixel_id", "Its pixel, if it has one."),
            inherited("mobile_app_id", "Its app, if it has one."),
            timestamps(),
            text("description", "What it counts, in its owner's words."),
            text("event_type", "The event that it narrows."),
            object(
                "event_source",
                text("id", "The pixel or app that owns it."),
                text("type", "PIXEL or MOBILE_APP.")),
            json("rules", "The conditions that an event must meet."));
  }

  private static EntityColumns sharing() {
    return group(
        LISTING_ACCOUNT.notSent(),
        text("owner_ad_account_id", "The ad account that owns it.").sentAs("ad_account_id"),
        ORGANIZATION,
        json("visible_to", "Whom it is shared with."));
  }
}
