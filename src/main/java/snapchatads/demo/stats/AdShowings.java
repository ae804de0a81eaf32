package snapchatads.demo.stats;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import snapchatads.demo.samples.EntityFields;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;

/** What a world's ads show on each day, by the fields that Snap would send for their creatives. */
final class AdShowings {
  private final Map<Entity, JsonNode> fields = new HashMap<>();

  /** Snap has none for dynamic and PREVIEW creatives, nor for media but top snaps and lenses. */
  boolean hasStats(Entity entity) {
    return switch (entity.kind()) {
      case CREATIVE ->
          !fieldsOf(entity).path("render_type").asText().equals("DYNAMIC")
              && !fieldsOf(entity).path("type").asText().equals("PREVIEW");
      case MEDIA ->
          fieldsOf(entity).path("type").asText().equals("LENS_PACKAGE")
              || account(entity).list(EntityKind.CREATIVE).stream()
                  .anyMatch(creative -> holds(creative, entity));
      default -> true;
    };
  }

  /** The ads whose numbers may count for an entity. */
  static List<Entity> adsOf(Entity entity) {
    return entity.kind().isShown() ? account(entity).ads() : entity.ads();
  }

  /** Whether an ad's numbers of a day count. A Story Ad has them all, and its snaps take turns. */
  boolean counts(Entity ad, long day, Entity entity) {
    if (!entity.kind().isShown()) {
      return true;
    }
    Entity creative = ad.creativeOn(day);
    List<Entity> snaps =
        fieldsOf(creative)
            .at("/composite_properties/creative_ids")
            .valueStream()
            .flatMap(id -> ad.world().find(EntityKind.CREATIVE, id.asText()).stream())
            .toList();
    Entity snap = snaps.isEmpty() ? creative : snaps.get(Math.floorMod(day, snaps.size()));
    return hasStats(creative)
        && (entity.equals(creative) || entity.equals(snap) || holds(snap, entity));
  }

  private boolean holds(Entity creative, Entity media) {
    return Stream.of("/top_snap_media_id", "/ad_to_lens_properties/lens_media_id")
        .anyMatch(field -> fieldsOf(creative).at(field).asText().equals(media.id()));
  }

  private static Entity account(Entity entity) {
    return entity.above(EntityKind.AD_ACCOUNT).orElseThrow();
  }

  private JsonNode fieldsOf(Entity entity) {
    return fields.computeIfAbsent(entity, EntityFields::tree);
  }
}
