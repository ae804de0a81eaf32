package snapchatads.tables.definitions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.config.StatsRange;
import snapchatads.json.Json;
import snapchatads.tables.ColumnType;
import snapchatads.tables.entities.AskedEntity;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.CellParser;
import snapchatads.tables.lists.ListEndpoint;

/**
 * A pixel's events by domain and day. Snap does not say in which zone a pixel's days lie, and
 * accounts of several zones may share one, so hours are asked for and added up.
 */
final class PixelDays {
  static final int KEPT_DAYS = 7;

  private static final Duration HOUR = Duration.ofHours(1);

  private static final List<String> BREAKDOWNS =
      List.of("event_type_breakdown", "os_type_breakdown", "browser_type_breakdown");
  private static final ListEndpoint HOURS =
      ListEndpoint.list(
          "/pixels/{pixel_id}/stats?granularity=HOUR&domain={domain}&start_time={start}&end_time={end}&fields=event_type,os_type,browser_type",
          "timeseries_stats",
          "timeseries_stat");

  private PixelDays() {}

  static void ask(AskedEntity pixel, Consumer<JsonNode> rows)
      throws SnapException, InterruptedException {
    ZoneId zone = pixel.zone();
    Instant now = pixel.scan().snapshot().now();
    DayRange days =
        StatsRange.within(
            pixel.scan().snapshot().config(), StatsRange.kept(KEPT_DAYS, zone, now), now);
    if (days.isEmpty()) {
      return;
    }

    for (String domain : domains(pixel)) {
      Map<Instant, JsonNode> hours =
          confirmedHours(pixel, domain, days.start(), days.requestEnd(Granularity.HOUR, now));
      Map<LocalDate, ObjectNode> sums = new TreeMap<>();
      for (Map.Entry<Instant, JsonNode> hour : hours.entrySet()) {
        add(
            hour.getValue(),
            sums.computeIfAbsent(LocalDate.ofInstant(hour.getKey(), zone), day -> Json.object()));
      }
      sums.forEach(
          (day, sum) -> {
            // Events are never taken back, so a reply of zeros must not overwrite a day.
            if (days.contains(day) && sum.path("total_events").asLong() > 0) {
              rows.accept(
                  sum.put("domain", domain)
                      .put("date", day.toString())
                      .put("is_complete", !days.only(day).end().isAfter(now)));
            }
          });
    }
  }

  private static Set<String> domains(AskedEntity pixel) throws SnapException, InterruptedException {
    Set<String> domains = new TreeSet<>();
    pixel
        .list(AudienceTables.PIXEL_DOMAINS)
        .forEachTree(
            week ->
                week.path("domains")
                    .forEach(each -> domains.add(each.path("domain_name").asText(""))));
    domains.remove("");
    return domains;
  }

  /** An hour that a reply lacks would make its day too small, so it is asked for once more. */
  private static Map<Instant, JsonNode> confirmedHours(
      AskedEntity pixel, String domain, Instant start, Instant end)
      throws SnapException, InterruptedException {
    Map<Instant, JsonNode> hours = hours(pixel, domain, start, end);
    List<Instant> missing =
        Stream.iterate(start, end::isAfter, hour -> hour.plus(HOUR))
            .filter(hour -> !hours.containsKey(hour))
            .toList();
    if (!missing.isEmpty()) {
      hours(pixel, domain, missing.get(0), missing.get(missing.size() - 1).plus(HOUR))
          .forEach(hours::putIfAbsent);
    }
    return hours;
  }

  private static Map<Instant, JsonNode> hours(
      AskedEntity pixel, String domain, Instant from, Instant to)
      throws SnapException, InterruptedException {
    ZoneId zone = pixel.zone();
    DateTimeFormatter format = DateTimeFormatter.ISO_OFFSET_DATE_TIME.withZone(zone);
    CachedList series =
        pixel.list(
            HOURS,
            Map.of("domain", domain, "start", format.format(from), "end", format.format(to)));
    Map<Instant, JsonNode> hours = new TreeMap<>();
    series.forEach(
        parser -> {
          for (JsonNode hour : Json.read(parser).path("timeseries")) {
            try {
              String start = hour.path("start_time").asText();
              hours.put(
                  DateTimeFormatter.ISO_DATE_TIME.withZone(zone).parse(start, Instant::from), hour);
            } catch (DateTimeException e) {
              throw unreadable("start_time");
            }
          }
        });
    return hours;
  }

  private static void add(JsonNode hour, ObjectNode day) throws SnapException {
    add("total_events", hour.path("total_events"), day);
    for (String breakdown : BREAKDOWNS) {
      for (Map.Entry<String, JsonNode> count : hour.path(breakdown).properties()) {
        add(count.getKey(), count.getValue(), day.withObjectProperty(breakdown));
      }
    }
  }

  private static void add(String name, JsonNode count, ObjectNode sums) throws SnapException {
    String text = count.isNull() || count.isMissingNode() ? "0" : count.asText();
    if (!(CellParser.of(ColumnType.INTEGER, text) instanceof Long events)) {
      throw unreadable("count of events");
    }
    sums.put(name, sums.path(name).asLong() + events);
  }

  private static SnapException unreadable(String what) {
    return new SnapException(
        SnapException.ErrorKind.FAILED,
        "Snap sent an hour without a usable %s. Try again later, and report it if it lasts."
            .formatted(what));
  }
}
