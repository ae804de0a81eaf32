package snapchatads.demo;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.samples.EntityFields;
import snapchatads.demo.stats.RequestWindow;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.SeededRandom;
import snapchatads.demo.world.SnapTimes;

/** Serves the events that a pixel has seen, and the scores of a pixel's or an app's events. */
public final class PixelEvents {
  private static final Duration KEPT = Duration.ofDays(7);
  private static final List<String> REQUIRED =
      List.of("start_time", "end_time", "granularity", "domain", "fields");

  /** For each field, the name of one event in ten and that of the others. */
  private static final Map<String, List<String>> NAMES =
      Map.of(
          "event_type", List.of("PURCHASE", "PAGE_VIEW"),
          "os_type", List.of("ANDROID", "IOS"),
          "browser_type", List.of("CHROME", "SAFARI"));

  private PixelEvents() {}

  /** The events of the hour that starts at an instant, once it has begun. A tenth are purchases. */
  public static long count(Entity pixel, String domain, Instant hour) {
    long seed =
        SeededRandom.hash(SeededRandom.hash(pixel.seed, domain.hashCode()), hour.getEpochSecond());
    return hour.isBefore(pixel.world().now())
        ? Math.floorMod(seed, domain.startsWith("blog.") ? 12 : 220)
        : 0;
  }

  static SimReply domains(Call call, Entity pixel) {
    call.allowOnly(List.of());
    return series(EntityFields.domainStats(pixel));
  }

  static SimReply scores(Call call, Entity source) {
    call.allowOnly(List.of("locale"));
    return SimReply.items(
        "event_quality_scores",
        "event_quality_score",
        EntityFields.eventQuality(source),
        JsonFields.NONE);
  }

  static SimReply stats(Call call, Entity pixel) {
    call.allowOnly(REQUIRED);
    for (String name : REQUIRED) {
      if (call.parameter(name).isEmpty()) {
        throw Refusal.badRequest("Parameter " + name + " is required");
      }
    }
    List<String> fields = List.of(call.parameter("fields").toLowerCase(Locale.ROOT).split(",", -1));
    if (!NAMES.keySet().containsAll(fields)) {
      throw Refusal.invalid("fields", call.parameter("fields"));
    }
    String granularity = call.choice("granularity", "DAY", "HOUR");
    ChronoUnit unit = granularity.equals("DAY") ? ChronoUnit.DAYS : ChronoUnit.HOURS;
    ZonedDateTime start = bound(call, "start_time", pixel, unit);
    ZonedDateTime end = bound(call, "end_time", pixel, unit);
    Instant now = pixel.world().now();
    if (start.toInstant().isBefore(now.minus(KEPT))
        || !start.isBefore(end)
        || end.toInstant().isAfter(now.plus(KEPT))) {
      throw Refusal.unsupportedStats("a pixel has stats only for the last 7 days");
    }
    String domain = call.parameter("domain");
    boolean known =
        EntityFields.tree(EntityFields.domainStats(pixel))
            .findValuesAsText("domain_name")
            .contains(domain);
    JsonFields buckets =
        json -> {
          json.writeArrayFieldStart("timeseries");
          for (ZonedDateTime from = start; known && from.isBefore(end); from = from.plus(1, unit)) {
            bucket(pixel, domain, from, from.plus(1, unit), fields).writeObject(json);
          }
          json.writeEndArray();
        };
    return series(
        JsonFields.of("id", pixel.id())
            .and("type", "PIXEL")
            .and("granularity", granularity)
            .and("domain", domain)
            .and(span(start, end))
            .and(buckets));
  }

  private static ZonedDateTime bound(Call call, String name, Entity pixel, ChronoUnit unit) {
    ZonedDateTime time = RequestWindow.instant(call, name, pixel.zone()).atZone(pixel.zone());
    // Accounts in other zones may share the pixel, and have days and hours of their own.
    if (pixel.world().all(EntityKind.AD_ACCOUNT).stream()
        .filter(account -> account.list(EntityKind.PIXEL).contains(pixel))
        .map(account -> time.withZoneSameInstant(account.zone()))
        .noneMatch(local -> local.equals(local.truncatedTo(unit)))) {
      throw Refusal.unsupportedStats(name + " must be the start of a day or an hour");
    }
    return time;
  }

  private static JsonFields bucket(
      Entity pixel, String domain, ZonedDateTime start, ZonedDateTime end, List<String> fields) {
    long total = 0;
    long tenth = 0;
    for (ZonedDateTime hour = start; hour.isBefore(end); hour = hour.plusHours(1)) {
      long events = count(pixel, domain, hour.toInstant());
      total += events;
      tenth += events / 10;
    }
    JsonFields bucket = span(start, end).and("total_events", total);
    for (String field : fields) {
      List<String> names = Objects.requireNonNull(NAMES.get(field));
      bucket =
          bucket.and(
              ifAny(names.get(0), tenth)
                  .and(ifAny(names.get(1), total - tenth))
                  .under(field + "_breakdown"));
    }
    return bucket;
  }

  private static JsonFields ifAny(String name, long count) {
    return count == 0 ? JsonFields.NONE : JsonFields.of(name, count);
  }

  private static JsonFields span(ZonedDateTime start, ZonedDateTime end) {
    return JsonFields.of("start_time", SnapTimes.text(start.toInstant(), start.getZone()))
        .and("end_time", SnapTimes.text(end.toInstant(), end.getZone()));
  }

  private static SimReply series(JsonFields stats) {
    return SimReply.items("timeseries_stats", "timeseries_stat", List.of(stats), JsonFields.NONE);
  }
}
