package snapchatads.demo.samples;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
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
import snapchatads.json.Json;

/** An entity as Snap sends it: the sample of its kind, filled in, under the fields set on it. */
public final class EntityFields {
  private EntityFields() {}

  public static JsonFields of(Entity entity, Set<String> leftOut) {
    return json -> {
      Map<String, JsonFields> own = entity.edits();
      var skipped = new HashSet<>(leftOut);
      skipped.addAll(own.keySet());
      String sample = sample(entity) + (entity.isDeleted() ? "{deleted:true}" : "");
      new Template(sample).fields(name -> resolve(entity, name), skipped).write(json);
      for (var edit : own.entrySet()) {
        if (!leftOut.contains(edit.getKey())) {
          edit.getValue().write(json);
        }
      }
    };
  }

  /** The signed-in user, under its key. */
  public static JsonFields user() {
    return new Template(Samples.in("user").get("me")).fields();
  }

  public static JsonFields domainStats(Entity pixel) {
    return filled(pixel, Samples.in("domain_stats").get("week"));
  }

  /** The scores of a pixel's or an app's events. */
  public static List<JsonFields> eventQuality(Entity source) {
    Samples scores = Samples.in("event_quality");
    return scores.variations().stream()
        .filter(name -> name.startsWith(source.kind().singular))
        .map(name -> filled(source, scores.get(name)))
        .toList();
  }

  /** For the parts of the simulator that depend on an entity's fields. */
  public static JsonNode tree(Entity entity) {
    return tree(of(entity, Set.of()));
  }

  public static JsonNode tree(JsonFields fields) {
    var bytes = new ByteArrayOutputStream();
    try {
      fields.writeObject(bytes);
      return Json.read(JsonFields.JSON.createParser(bytes.toByteArray()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonFields filled(Entity entity, String sample) {
    return new Template(sample).fields(name -> resolve(entity, name), Set.of());
  }

  /** A variation's fields win over the common ones. */
  private static String sample(Entity entity) {
    return samples(entity).get(variation(entity)) + samples(entity).get(Samples.COMMON);
  }

  private static Samples samples(Entity entity) {
    return Samples.in(
        entity.kind() == EntityKind.ROLE
            ? Objects.requireNonNull(entity.parent()).kind().singular + "_role"
            : entity.kind().singular);
  }

  private static String variation(Entity entity) {
    List<String> names = samples(entity).variations();
    if (entity.kind() == EntityKind.CREATIVE) {
      // Two in three open a tagged web page, and the rest take the other types.
      return names.get(entity.ordinal % 3 == 2 ? 1 + entity.ordinal / 3 % (names.size() - 1) : 0);
    }
    return names.get(entity.ordinal % names.size());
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
      case "today" -> daysAgo(entity, 0);
      case "weekAgo" -> daysAgo(entity, 7);
      case "lastAction" -> entity.isDeleted() ? "DELETED" : "UPDATED";
      case "adType" ->
          variation(Objects.requireNonNull(entity.partner)).replace("WEB_VIEW", "REMOTE_WEBPAGE");
      case "zone" -> entity.zone().getId();
      case "currency" -> Objects.requireNonNullElse(entity.partner, entity).currency();
      case "country" -> Market.of(entity.zone()).country();
      case "url" -> landingUrl(Objects.requireNonNullElse(entity.partner, entity));
      default -> nearest(entity, EntityKind.valueOf(reference));
    };
  }

  private static String daysAgo(Entity entity, int days) {
    Instant today = entity.world().now().truncatedTo(ChronoUnit.DAYS);
    return SnapTimes.text(today.minus(days, ChronoUnit.DAYS), ZoneOffset.UTC);
  }

  private static String landingUrl(Entity ad) {
    return ("https://shop.example/" + slug(ad.above(EntityKind.CAMPAIGN).orElse(ad)))
        + "?utm_source=snapchat&utm_medium=paid_social&utm_campaign={{campaign.name}}"
        + ("&utm_term=" + slug(ad.above(EntityKind.AD_SQUAD).orElse(ad)))
        + ("&utm_content=" + slug(ad));
  }

  private static String slug(Entity entity) {
    return entity.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_");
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
