package snapchatads.demo.samples;

import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.Market;
import snapchatads.demo.world.SeededRandom;
import snapchatads.demo.world.SnapTimes;

/** An entity as Snap sends it: the sample of its kind, filled in, under the fields set on it. */
public final class EntityFields {
  private EntityFields() {}

  public static JsonFields of(Entity entity, Set<String> leftOut) {
    return json -> {
      Map<String, JsonFields> own = entity.edits();
      var skipped = new HashSet<>(leftOut);
      skipped.addAll(own.keySet());
      String sample = sample(entity) + (entity.isDeleted() ? "deleted:true" : "");
      new Template(sample).fields(name -> resolve(entity, name), skipped).write(json);
      for (var edit : own.entrySet()) {
        if (!leftOut.contains(edit.getKey())) {
          edit.getValue().write(json);
        }
      }
    };
  }

  /** Some other sample, filled in from an entity. */
  public static JsonFields of(Entity entity, String sample) {
    return new Template(sample).fields(name -> resolve(entity, name), Set.of());
  }

  private static String sample(Entity entity) {
    return switch (entity.kind()) {
      case CAMPAIGN, AD_SQUAD, AD -> CampaignSamples.of(entity);
      case CREATIVE -> CreativeSamples.of(entity);
      case INTERACTION_ZONE,
          MEDIA,
          SEGMENT,
          PIXEL,
          CUSTOM_CONVERSION,
          PHONE_NUMBER,
          INVOICE,
          LEAD_GENERATION_FORM ->
          AccountSamples.of(entity.kind()).pick(entity);
      case ROLE -> OrganizationSamples.role(entity);
      default -> OrganizationSamples.of(entity.kind()).pick(entity);
    };
  }

  private static String resolve(Entity entity, String reference) {
    Entity parent = Objects.requireNonNullElse(entity.parent(), entity);
    return switch (reference) {
      case "id" -> entity.id();
      case "name" -> entity.name();
      case "kind" -> entity.kind().name();
      case "parent" -> parent.id();
      case "parentKind" -> parent.kind().name();
      case "created" -> SnapTimes.text(entity.created(), ZoneOffset.UTC);
      case "updated" -> SnapTimes.text(entity.updated(), ZoneOffset.UTC);
      case "createdMicros" -> resolve(entity, "created").replace("Z", "417Z");
      case "updatedMicros" -> resolve(entity, "updated").replace("Z", "417Z");
      case "zone" -> entity.zone().getId();
      case "currency" -> Objects.requireNonNullElse(entity.partner, entity).currency();
      case "country" -> Market.of(entity.zone()).country();
      case "url" -> CreativeSamples.landingUrl(entity);
      default -> nearest(entity, EntityKind.valueOf(reference));
    };
  }

  /** The id of the closest relative of a kind, or a made-up one if there is none. */
  private static String nearest(Entity entity, EntityKind kind) {
    Entity partner = entity.partner;
    if (partner != null && partner.kind() == kind) {
      return partner.id();
    }
    Optional<Entity> above = entity.above(kind);
    if (above.isPresent()) {
      return above.get().id();
    }
    for (Entity at = entity; at != null; at = at.parent()) {
      List<Entity> found = at.list(kind);
      if (!found.isEmpty()) {
        return found.get(0).id();
      }
    }
    return new UUID(entity.seed, SeededRandom.hash(entity.seed, kind.plural.hashCode())).toString();
  }
}
