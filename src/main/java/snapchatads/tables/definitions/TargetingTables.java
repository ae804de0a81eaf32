package snapchatads.tables.definitions;

import static snapchatads.tables.entities.EntityColumns.*;
import static snapchatads.tables.entities.EntityColumns.idAndName;
import static snapchatads.tables.entities.EntityTable.table;
import static snapchatads.tables.lists.ListEndpoint.list;

import java.util.List;
import snapchatads.tables.Table;
import snapchatads.tables.entities.EntityColumn;
import snapchatads.tables.entities.EntityColumns;
import snapchatads.tables.entities.EntityTable;
import snapchatads.tables.lists.ListEndpoint;

/** The values that ad squads can target. They are the same for all advertisers. */
final class TargetingTables {
  private static final EntityColumns NAMED =
      group(text("id", "The id that targeting refers to."), text("name", "Its name."));
  private static final EntityColumns TREE =
      group(
          NAMED,
          text("path", "Its place in the tree of categories."),
          text("parent_id", "The category above it.").orSentAs("parentId"));
  private static final EntityColumns SOURCED_TREE =
      group(TREE, text("source", "Who supplies the data."));
  private static final EntityColumn COUNTRY_CODE =
      inherited("country_code", "The country whose list holds it, in lower case.");
  private static final EntityColumns POSITION =
      group(
          decimal("lat", "Latitude."),
          decimal("lon", "Longitude."),
          object("continent", idAndName("continent")),
          object(
              "country",
              idAndName("country"),
              text("code", "The country's code."),
              text("code2", "The country's two-letter code.")));
  private static final EntityColumns REGION =
      object(
          "region",
          text("id", "The region's id."),
          text("code", "The region's code."),
          text("name", "The region's name."));

  private TargetingTables() {}

  static List<Table> all() {
    return List.of(
        worldwide("age_groups", "age group", "demographics/age_group", NAMED),
        worldwide("genders", "gender", "demographics/gender", NAMED),
        worldwide("languages", "language", "demographics/languages", NAMED),
        worldwide(
            "advanced_demographics",
            "further demographic group",
            "demographics/advanced_demographics",
            SOURCED_TREE),
        worldwide("connection_types", "kind of connection", "device/connection_type", NAMED),
        worldwide("os_types", "operating system", "device/os_type", NAMED),
        worldwide("ios_versions", "version of iOS", "device/iOS/os_version", NAMED),
        androidVersions(),
        worldwide(
            "carriers",
            "mobile carrier",
            "device/carrier",
            NAMED,
            text("valid_country", "The country that it serves.")),
        worldwide("device_makes", "make or model of device", "device/marketing_name", NAMED),
        worldwide(
            "countries",
            "country",
            "geo/country",
            namedBy("country__id", "country__name"),
            POSITION),
        geo(
            "regions",
            "state or region",
            lookup("geo/{country_code}/region"),
            namedBy("region__id", "region__name"),
            REGION),
        geo(
            "metros",
            "metropolitan area",
            lookup("geo/{country_code}/metro"),
            namedBy("metro__id", "metro__name"),
            object("metro", idAndName("area"), text("regions", "The regions that it lies in."))),
        geo(
            "postal_codes",
            "postal code",
            lookup("geo/{country_code}/postal_code").pagesOf(10, 10_000),
            namedBy("postal_code", "postal_code"),
            text("postal_code", "The postal code.").orSentAs("postalCode"),
            REGION,
            object("city", idAndName("city"))),
        interests("scls", "Snap Lifestyle Category"),
        interests("vac", "interest of Snap's VAC list"),
        shopperInterests(),
        worldwide("interests_nln", "Nielsen interest", "interests/nln", SOURCED_TREE),
        worldwide("location_categories", "kind of place", "location/categories_loi", TREE));
  }

  private static Table androidVersions() {
    ListEndpoint list = lookup("device/ANDROID/os_version");
    return targeting("android_versions", "version of Android, whose ids repeat,")
        .listedAt(list)
        .key("id", "name")
        .columns(NAMED, labels("device", list));
  }

  /** Snap keeps a second list for housing, credit and employment ads, whose ids can recur. */
  private static Table interests(String type, String what) {
    String path = "v1/interests/" + type + "?country_code={country_code}";
    return targeting("interests_" + type, what + ", by country,")
        .listedAt(lookup(path), lookup(path + "&is_hec=true"))
        .key("id", "country_code", "is_hec")
        .columns(
            SOURCED_TREE,
            COUNTRY_CODE,
            bool("is_hec", "Whether it is for housing, credit and employment ads.")
                .orElse((scan, ids, input) -> ids.containsKey("is_hec"), List.of()),
            labels("interests", lookup(path)));
  }

  private static Table shopperInterests() {
    ListEndpoint list = lookup("v1/interests/shp?country_code=us");
    return targeting("interests_shp", "shopper interest, in the United States only,")
        .listedAt(list)
        .columns(SOURCED_TREE, COUNTRY_CODE, labels("interests", list));
  }

  private static Table worldwide(String name, String what, String path, EntityColumns... columns) {
    ListEndpoint list = lookup(path);
    return targeting(name, what)
        .listedAt(list)
        .columns(group(columns), labels(path.substring(0, path.indexOf('/')), list));
  }

  private static Table geo(String name, String what, ListEndpoint list, EntityColumns... columns) {
    return targeting(name, what + ", by country,")
        .listedAt(list)
        .key("id", "country_code")
        .columns(group(columns), COUNTRY_CODE, POSITION, labels("geo", list));
  }

  private static EntityTable.Builder targeting(String name, String what) {
    return table("targeting_" + name, "One row per " + what + " that ads can target.");
  }

  /** The path's last segment is also the key that each row stands under. */
  private static ListEndpoint lookup(String path) {
    String type = path.substring(path.lastIndexOf('/') + 1).split("\\?", -1)[0];
    return list("/targeting/" + path, "targeting_dimensions", type)
        .pagesOf(ListEndpoint.SAFE_PAGES);
  }

  /** Geo rows have no id or name at their top level. */
  private static EntityColumns namedBy(String id, String name) {
    return group(
        text("id", "The same as " + id + ".").copyOf(id),
        text("name", "The same as " + name + ".").copyOf(name));
  }

  private static EntityColumns labels(String group, ListEndpoint list) {
    return group(
        bool("deprecated", "Whether Snap is withdrawing it."),
        text("targeting_group", "Always " + group + ".").orElse(group),
        text("targeting_type", "Always " + list.singular() + ".").orElse(list.singular()));
  }
}
