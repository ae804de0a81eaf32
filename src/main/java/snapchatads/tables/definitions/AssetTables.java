package snapchatads.tables.definitions;

import static snapchatads.tables.entities.EntityColumns.*;
import static snapchatads.tables.entities.EntityColumns.ofAccount;
import static snapchatads.tables.entities.EntityTable.table;
import static snapchatads.tables.lists.ListEndpoint.list;

import java.util.List;
import snapchatads.tables.Table;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.entities.EntityColumns;
import snapchatads.tables.lists.ListEndpoint;

/** What creatives are made of. */
final class AssetTables {
  private AssetTables() {}

  static List<Table> all() {
    return List.of(media(), interactionZones(), leadGenerationForms(), phoneNumbers());
  }

  private static Table media() {
    EntityColumns size =
        group(integer("width_px", "Width in pixels."), integer("height_px", "Height in pixels."));
    return table("media", "One row per uploaded image, video, lens or playable.")
        .listedAt(Level.MEDIA.endpoint())
        .columns(
            ofAccount("media"),
            text("type", "VIDEO, IMAGE, LENS_PACKAGE or PLAYABLE."),
            text("media_status", "PENDING_UPLOAD or READY."),
            text("file_name", "The file's name at Snap."),
            text("download_link", "Where the file can be fetched."),
            integer("file_size_in_bytes", "The file's size."),
            decimal("duration_in_seconds", "How long it plays."),
            text("hash", "The file's checksum."),
            text("visibility", "Whether it is shown in the media library."),
            bool("is_demo_media", "Whether it is a sample."),
            json("media_usages", "What it can be used as."),
            object("image_metadata", size, text("image_format", "Such as PNG.")),
            object(
                "video_metadata",
                size,
                text("rotation", "How the picture is turned."),
                decimal("integrated_loudness", "The loudness of the whole sound track."),
                decimal("true_peak", "The level of its loudest moment.")),
            object(
                "lens_package_metadata",
                json("lens_applicable_types", "Where the lens can be used."),
                text("lens_icon_media_id", "The lens's icon."),
                text("default_camera", "The camera that the lens opens with.")));
  }

  private static Table interactionZones() {
    return table("interaction_zones", "One row per set of tiles for Collection Ads.")
        .listedAt(
            list("/adaccounts/{ad_account_id}/interaction_zones")
                .pagesOf(ListEndpoint.LARGE_PAGES)
                .byId("ad_account_id"))
        .columns(
            ofAccount("zone"),
            text("headline", "The words above the tiles."),
            text("render_type", "STATIC or DYNAMIC."),
            json("creative_element_ids", "Its tiles, in order."));
  }

  private static Table leadGenerationForms() {
    return table(
            "lead_generation_forms", "One row per form that collects leads, without the answers.")
        .listedAt(list("/adaccounts/{ad_account_id}/lead_generation_forms").byId("ad_account_id"))
        .columns(
            ofAccount("form"),
            text("title", "The title that people see."),
            text("description", "The text under the title."),
            text("privacy_policy_url", "The advertiser's privacy policy."),
            text("banner_media_id", "The image at its top."),
            text("strategy_type", "Whether it aims at more leads or better ones."),
            json("form_fields", "Its questions."),
            object(
                "legal_disclosures",
                text("title", "The title of its legal notice."),
                text("description", "The text of that notice."),
                json("consent_form_fields", "What people are asked to agree to.")),
            object(
                "end_page_properties",
                text("call_to_action", "The button on its last page."),
                text("url", "Where that button leads.")));
  }

  private static Table phoneNumbers() {
    return table("phone_numbers", "One row per number that ads can call or text.")
        .listedAt(list("/adaccounts/{ad_account_id}/phone_numbers"))
        .columns(
            ofAccount("number"),
            text("country_code", "Its country, in letters."),
            text("numerical_country_code", "Its country's dialing code."),
            text("phone_number", "The number itself."),
            text("verification_status", "Whether its owner has confirmed it."));
  }
}
