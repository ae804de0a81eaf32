package snapchatads.tables.definitions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.json.Json;
import snapchatads.tables.Scan;
import snapchatads.tables.entities.AskedEntity;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.ListEndpoint;

/**
 * The places that an ad squad targets, which Snap keeps in a list of their own if there are over
 * 500.
 */
final class SeparatedGeos {
  private static final String TYPES = "targeting__separated_types";
  private static final String GEO = "GEO";
  private static final ListEndpoint SPECS =
      ListEndpoint.list("/adsquads/{ad_squad_id}/targeting_specs");

  static final List<String> INPUTS = List.of("id", "deleted", TYPES);

  private SeparatedGeos() {}

  /** A refusal must not cost the account all its ad squads. */
  static @Nullable String cell(Scan scan, Map<String, String> ids, Map<String, String> cells)
      throws SnapException, InterruptedException {
    String id = cells.get("id");
    if (id == null
        || Boolean.parseBoolean(cells.get("deleted"))
        || !cells.getOrDefault(TYPES, "").contains('"' + GEO + '"')) {
      return null;
    }
    Map<String, String> own = new HashMap<>(ids);
    own.put("ad_squad_id", id);
    CachedList specs = CachedList.ofList(scan.snapshot(), "ad_squads", SPECS, own);
    Optional<SnapException> refusal = specs.refusal();
    if (refusal.isPresent()) {
      scan.warn(
          "targeting__geos is left empty for the ad squad %s: %s"
              .formatted(id, refusal.get().getMessage()));
      return null;
    }
    ArrayNode geos = geosIn(specs);
    return geos.isEmpty() ? null : Json.text(geos);
  }

  /** An ad squad's targeting with its places in it. */
  static ObjectNode wholeTargeting(AskedEntity squad) throws SnapException, InterruptedException {
    ObjectNode targeting = Json.object();
    squad.json().path("targeting").forEachEntry(targeting::set);
    JsonNode types = targeting.remove("separated_types");
    if (types != null && types.valueStream().anyMatch(type -> type.asText().equals(GEO))) {
      targeting.set("geos", geosIn(squad.list(SPECS)));
    }
    return targeting;
  }

  private static ArrayNode geosIn(CachedList specs) throws SnapException, InterruptedException {
    ArrayNode geos = Json.array();
    specs.forEachTree(spec -> spec.path("geos").forEach(geos::add));
    return geos;
  }
}
