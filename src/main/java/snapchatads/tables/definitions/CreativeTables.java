package snapchatads.tables.definitions;

import static snapchatads.tables.entities.EntityColumns.*;
import static snapchatads.tables.entities.EntityColumns.ofAccount;
import static snapchatads.tables.entities.EntityTable.table;
import static snapchatads.tables.lists.ListEndpoint.list;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import snapchatads.tables.Table;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.entities.EntityColumn;
import snapchatads.tables.entities.EntityColumns;
import snapchatads.tables.entities.EntityTable;
import snapchatads.tables.lists.ListEndpoint;

/** Creatives: what an ad shows, and where it leads. */
final class CreativeTables {
  private CreativeTables() {}

  static List<Table> all() {
    return List.of(creatives(), dynamicTemplates());
  }

  static EntityTable dynamicTemplates() {
    return table("dynamic_templates", "One row per layout in which dynamic ads show products.")
        .listedAt(
            list("/adaccounts/{ad_account_id}/dynamic_templates").pagesOf(ListEndpoint.SAFE_PAGES))
        .columns(
            ofAccount("template"),
            text("layout", "How a product's image fills the ad."),
            json("text_fields", "The fields of a product that it shows."),
            text("background_color", "The color behind the image."),
            json("overlay_specs", "What is laid over the image."),
            text("ios_url", "Where Snap keeps it for iOS."),
            text("android_url", "Where Snap keeps it for Android."));
  }

  static EntityTable creatives() {
    return table("creatives", "One row per creative. Its type decides which properties it has.")
        .listedAt(Level.CREATIVE.endpoint())
        .selectedByDefault()
        .columns(
            ofAccount("creative"),
            text("type", "Its format, such as WEB_VIEW or APP_INSTALL."),
            text("ad_product", "The ad product that it is for."),
            text("render_type", "STATIC or DYNAMIC."),
            text("packaging_status", "Whether Snap has prepared it for delivery."),
            text("review_status", "PENDING_REVIEW, APPROVED or DISAPPROVED."),
            text("review_status_details", "More on the review's outcome."),
            text("headline", "The line under the brand name."),
            text("brand_name", "The brand shown on it."),
            text("call_to_action", "The words on its button."),
            text("cta_color_display_mode", "How the button is colored."),
            text("favorite_display_mode", "Whether the favorite button is shown."),
            bool("shareable", "Whether viewers may send it to friends."),
            text("top_snap_media_id", "The image or video that is shown first."),
            text("top_snap_crop_position", "How that is cropped."),
            text("forced_view_eligibility", "Whether it can run as an ad that cannot be skipped."),
            text("preview_creative_id", "The tile that opens it, for a Story Ad."),
            text("playback_type", "How its snaps follow each other."),
            text("lead_generation_form_id", "The form that it opens."),
            text("offer_disclaimer_id", "The disclaimer of its offer."),
            text("semantic_id", "An identifier that Snap assigns."),
            text("url_macro_parameters", "Parameters that Snap adds to its URL."),
            landingPage(),
            profiles(),
            object("web_view_properties", webView()),
            apps(),
            formats(),
            text("created_by_app_id", "The app that created it."),
            text("created_by_user", "The user who created it."),
            text("last_updated_by_app_id", "The app that last changed it."),
            text("last_updated_by_user", "The user who last changed it."));
  }

  private static EntityColumns landingPage() {
    return group(
        landing(
            "landing_url",
            "The page or app link that it opens, whatever its type.",
            LandingPage::url),
        landing("base_url", "That URL without its query and fragment.", LandingPage::base),
        landing("url_host", "That URL's host, in lower case.", LandingPage::host),
        landing("url_path", "That URL's path.", LandingPage::path),
        utm("source"),
        utm("medium"),
        utm("campaign"),
        utm("term"),
        utm("content"));
  }

  private static EntityColumn utm(String kind) {
    String tag = "utm_" + kind;
    String description = "The " + kind + " tag, from url_macro_parameters or else its landing URL.";
    return landing(tag, description, page -> page.tag(tag));
  }

  private static EntityColumn landing(
      String name, String description, Function<LandingPage, @Nullable String> part) {
    return text(name, description)
        .notSent()
        .orElse((scan, ids, cells) -> part.apply(LandingPage.of(cells)), LandingPage.COLUMNS);
  }

  private static EntityColumns profiles() {
    return group(
        object("profile_properties", text("profile_id", "The brand's public profile.")),
        object("creator_profile_properties", text("profile_id", "The creator's public profile.")),
        object("profile_tagged_in_headline", text("profile_id", "The profile in the headline.")),
        text("creator_partnership_type", "The kind of partnership with a creator."),
        text("primary_profile", "Which of the profiles it is shown under."));
  }

  private static EntityColumns webView() {
    return group(
        text("url", "The page that it opens."),
        bool("block_preload", "Whether the page is kept from loading ahead."),
        bool("allow_snap_javascript_sdk", "Whether the page may use Snap's script."),
        bool("use_immersive_mode", "Whether the page fills the screen."),
        json("deep_link_urls", "The app links that the page may open."),
        text("web_browser_type", "The browser that opens the page."));
  }

  private static EntityColumns apps() {
    EntityColumns app =
        group(
            text("app_name", "The app's name."),
            text("ios_app_id", "The app's id in the App Store."),
            text("android_app_url", "The app's id in Google Play."),
            text("icon_media_id", "The app's icon."));
    return group(
        object(
            "app_install_properties",
            app,
            bool("enable_skoverlay", "Whether the App Store overlay is shown."),
            json("ios_app_end_card_media_ids", "The images of its end card on iOS."),
            json("android_app_end_card_media_ids", "The images of its end card on Android.")),
        object(
            "deep_link_properties",
            text("deep_link_uri", "The place in the app that it opens."),
            app,
            text("fallback_type", "What opens for people who lack the app."),
            text("web_view_fallback_url", "The page that opens for them."),
            text("product_page_id", "The custom App Store page that opens for them.")));
  }

  private static EntityColumns formats() {
    return group(
        object(
            "collection_properties",
            text("interaction_zone_id", "The tiles of a Collection Ad."),
            text("default_fallback_interaction_type", "What opens outside the tiles."),
            shortened("web_view_properties", "web_view", webView()),
            json("showcase_properties", "The settings of its showcase.")),
        object("composite_properties", json("creative_ids", "The snaps of a Story Ad, in order.")),
        object(
            "preview_properties",
            text("preview_media_id", "The image on a Story Ad's tile."),
            text("logo_media_id", "The logo on the tile."),
            text("preview_headline", "The headline on the tile.")),
        object(
            "dynamic_render_properties",
            text("dynamic_template_id", "The template of a dynamic ad."),
            text("product_set_id", "The products that fill it.")),
        object("ad_to_lens_properties", text("lens_media_id", "The lens that it opens.")),
        object(
            "ad_to_call_properties",
            text("phone_number_id", "The number that it calls."),
            text("message", "The text that goes with the call.")),
        object(
            "ad_to_message_properties",
            text("phone_number_id", "The number that it texts."),
            text("message", "The text that it proposes.")),
        object("ad_to_place_properties", text("place_id", "The place that it opens on the map.")),
        object("longform_video_properties", text("video_media_id", "The video that it opens.")),
        object("reminder_properties", text("event_detail_id", "The event that it reminds of.")),
        object("ar_extension_properties", text("lens_media_id", "The lens that extends it.")),
        object(
            "chat_properties",
            json("additional_messages", "The further messages of a chat ad."),
            json("default_responses", "Its automatic answers."),
            text("response_interaction_setting", "What happens when someone replies."),
            text("wallpaper_media_id", "The chat's background.")));
  }
}
