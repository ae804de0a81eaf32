package snapchatads.tables.definitions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import snapchatads.demo.Audiences;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.samples.EntityFields;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.tables.ColumnType;
import snapchatads.testkit.Scans;
import snapchatads.testkit.snap.Oracle;

/** What each table should hold, from the simulator's data. Null cells are left out. */
final class ExpectedRows {
  static final List<String> COUNTRIES = List.of("us", "de");

  private static final Map<String, String> LOOKUPS =
      Map.ofEntries(
          Map.entry("age_groups", "demographics/age_group"),
          Map.entry("genders", "demographics/gender"),
          Map.entry("languages", "demographics/languages"),
          Map.entry("advanced_demographics", "demographics/advanced_demographics"),
          Map.entry("connection_types", "device/connection_type"),
          Map.entry("os_types", "device/os_type"),
          Map.entry("ios_versions", "device/iOS/os_version"),
          Map.entry("android_versions", "device/ANDROID/os_version"),
          Map.entry("carriers", "device/carrier"),
          Map.entry("device_makes", "device/marketing_name"),
          Map.entry("countries", "geo/country"),
          Map.entry("regions", "geo/*/region"),
          Map.entry("metros", "geo/*/metro"),
          Map.entry("postal_codes", "geo/*/postal_code"),
          Map.entry("interests_scls", "v1/interests/scls"),
          Map.entry("interests_vac", "v1/interests/vac"),
          Map.entry("interests_shp", "v1/interests/shp"),
          Map.entry("interests_nln", "interests/nln"),
          Map.entry("location_categories", "location/categories_loi"));

  private static final Map<String, String> RENAMED =
      Map.of(
          "createdByCaller", "created_by_caller",
          "parentId", "parent_id",
          "postalCode", "postal_code",
          "org_id", "organization_id",
          "account_id", "ad_account_id",
          "daily_spend_currency", "daily_spend_limit_currency",
          "campaign_budget_optimization_properties", "campaign_budget_optimization",
          "collection_properties__web_view_properties", "collection_properties__web_view");

  private final World world;
  private final Oracle oracle;
  private final String table;
  private final Map<String, ColumnType> types = new HashMap<>();
  private final List<Map<String, Object>> rows = new ArrayList<>();

  private ExpectedRows(World world, String table) {
    this.world = world;
    this.oracle = new Oracle(world);
    this.table = table;
    Scans.table(table).columns().forEach(column -> types.put(column.name(), column.type()));
  }

  /** The interests for housing, credit and employment ads are not among them. */
  static List<Map<String, Object>> of(World world, String table) {
    ExpectedRows expected = new ExpectedRows(world, table);
    if (table.startsWith("targeting_")) {
      expected.addLookup(LOOKUPS.get(table.substring("targeting_".length())));
    } else {
      expected.addEntities();
    }
    return expected.rows;
  }

  private void addEntities() {
    switch (table) {
      case "organizations" -> world.all(EntityKind.ORGANIZATION).forEach(o -> add(oracle.json(o)));
      case "ad_accounts" -> add(EntityKind.ORGANIZATION, EntityKind.AD_ACCOUNT);
      case "members" -> add(EntityKind.ORGANIZATION, EntityKind.MEMBER);
      case "roles" -> add(EntityKind.ORGANIZATION, EntityKind.ROLE);
      case "funding_sources" -> add(EntityKind.ORGANIZATION, EntityKind.FUNDING_SOURCE);
      case "billing_centers" -> add(EntityKind.ORGANIZATION, EntityKind.BILLING_CENTER);
      case "transactions" -> add(EntityKind.ORGANIZATION, EntityKind.TRANSACTION);
      case "product_catalogs" -> add(EntityKind.ORGANIZATION, EntityKind.CATALOG);
      case "catalog_roles" -> add(EntityKind.ORGANIZATION, EntityKind.CATALOG, EntityKind.ROLE);
      case "product_sets" ->
          add(EntityKind.ORGANIZATION, EntityKind.CATALOG, EntityKind.PRODUCT_SET);
      case "product_feeds" ->
          add(EntityKind.ORGANIZATION, EntityKind.CATALOG, EntityKind.PRODUCT_FEED);
      case "ad_account_roles" -> addByAccount(EntityKind.ROLE);
      case "audience_segments" -> addByAccount(EntityKind.SEGMENT);
      case "media" -> addByAccount(EntityKind.MEDIA);
      case "pixel_domain_stats" -> addByAccount(EntityKind.PIXEL);
      case "custom_conversions" -> {
        add(
            EntityKind.ORGANIZATION,
            EntityKind.AD_ACCOUNT,
            EntityKind.PIXEL,
            EntityKind.CUSTOM_CONVERSION);
        add(
            EntityKind.ORGANIZATION,
            EntityKind.AD_ACCOUNT,
            EntityKind.MOBILE_APP,
            EntityKind.CUSTOM_CONVERSION);
      }
      default ->
          addByAccount(EntityKind.valueOf(table.replaceAll("s$", "").toUpperCase(Locale.ROOT)));
    }
  }

  private void addByAccount(EntityKind kind) {
    add(EntityKind.ORGANIZATION, EntityKind.AD_ACCOUNT, kind);
  }

  private void add(EntityKind... path) {
    world.all(path[0]).forEach(top -> walk(top, List.of(path).subList(1, path.length), Map.of()));
  }

  private void walk(Entity entity, List<EntityKind> below, Map<String, String> above) {
    Map<String, String> ids = new HashMap<>(above);
    ids.put(entity.kind().name().toLowerCase(Locale.ROOT) + "_id", entity.id());
    if (below.isEmpty()) {
      addEntity(entity, ids);
    } else {
      entity.list(below.get(0)).forEach(child -> walk(child, below.subList(1, below.size()), ids));
    }
  }

  private void addEntity(Entity entity, Map<String, String> ids) {
    ObjectNode json =
        table.equals("pixel_domain_stats") ? oracle.domainStats(entity) : oracle.json(entity);
    if (json.get("schedule") instanceof ObjectNode schedule) {
      schedule.remove("password");
    }
    for (JsonFields spec : Audiences.targetingSpecs(entity)) {
      json.withObjectProperty("targeting")
          .withArrayProperty("geos")
          .addAll((ArrayNode) EntityFields.tree(spec).get("geos"));
    }
    Map<String, Object> row = add(json);
    for (String column : List.of("organization_id", "ad_account_id")) {
      if (types.containsKey("owner_" + column)) {
        row.put("owner_" + column, row.remove(column));
      }
    }
    entity.above(EntityKind.CAMPAIGN).ifPresent(campaign -> ids.put("campaign_id", campaign.id()));
    ids.keySet().retainAll(types.keySet());
    ids.forEach(row::putIfAbsent);
    if (types.containsKey("deleted")) {
      row.put("deleted", entity.isDeleted());
    }
  }

  private void addLookup(String path) {
    String[] segments = path.replace("v1/", "").split("/", -1);
    String type = segments[segments.length - 1];
    boolean byCountry = types.containsKey("country_code") && !type.equals("shp");
    for (String country : byCountry ? COUNTRIES : List.of("us")) {
      for (ObjectNode json : oracle.targeting(path.replace("*", country))) {
        Map<String, Object> row = add(json);
        row.put("targeting_group", segments[0]);
        row.put("targeting_type", type);
        if (types.containsKey("country_code")) {
          row.put("country_code", country);
        }
        for (String column : List.of("id", "name")) {
          row.putIfAbsent(column, row.getOrDefault(type + "__" + column, row.get("postal_code")));
        }
      }
    }
  }

  private Map<String, Object> add(ObjectNode json) {
    Map<String, Object> row = new HashMap<>();
    flatten(json, "", row);
    rows.add(row);
    return row;
  }

  private void flatten(JsonNode object, String prefix, Map<String, Object> row) {
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      String name = RENAMED.getOrDefault(prefix + member.getKey(), prefix + member.getKey());
      JsonNode value = member.getValue();
      if (value.isObject() && types.get(name) != ColumnType.JSON) {
        flatten(value, name + "__", row);
      } else if (!value.isNull()) {
        row.put(name, cell(types.getOrDefault(name, ColumnType.JSON), value));
      }
    }
  }

  private static Object cell(ColumnType type, JsonNode value) {
    return switch (type) {
      case TEXT -> value.asText();
      case JSON, DATE -> value.toString();
      case INTEGER -> value.decimalValue().longValueExact();
      case DECIMAL, AMOUNT -> value.decimalValue();
      case BOOLEAN -> value.booleanValue();
      case INSTANT -> Instant.parse(value.textValue());
    };
  }
}
