package snapchatads.tap.read.stats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.DaySet;
import snapchatads.json.Json;

/**
 * What the state says of one stats stream and account, and what a run earns. A day that has been
 * read is settled unless it is due; windows may finish in any order. The JSON is described in
 * docs/maintaining.md.
 */
final class StatsBookmark {
  /** Sent rows are remembered for at least this long, so that the look-back can be raised to it. */
  private static final int LEAST_REMEMBERED_DAYS = 35;

  private final ZoneId zone;
  private final int lookbackDays;
  private final String definition;

  /** From the first to the last day of which the destination may hold rows. */
  private @Nullable DayRange span;

  private DaySet settled;

  /** The look-back of this run, as far as it has not been read again. */
  private DaySet lookback = DaySet.NONE;

  /** Days that may hold rows of another attribution, or of the {@link #formerZone}. */
  private DaySet outdated;

  private @Nullable ZoneId formerZone;

  /** Days that were read while Snap refused a metric. */
  private DaySet unfilled;

  /** Days on which the stream had spend. A change of settings reads even the oldest again. */
  private DaySet spent;

  /**
   * What is left of a stored bookmark for a run with these settings.
   *
   * @param definition all that decides which numbers the rows hold
   * @param possible the days up to today
   */
  StatsBookmark(
      JsonNode json,
      String definition,
      boolean hasAllColumns,
      DayRange possible,
      int lookbackDays) {
    this.zone = possible.zone();
    this.definition = definition;
    this.lookbackDays = lookbackDays;
    span = range(json, "first_day", "last_day");
    settled = DaySet.of(span).without(days(json, "due_days"));
    outdated = days(json, "outdated_days");
    unfilled = days(json, "unfilled_days");
    spent = days(json, "spend_days");
    formerZone =
        json.hasNonNull("former_timezone")
            ? ZoneId.of(json.path("former_timezone").asText())
            : null;
    if (isOfFormat1(json)) {
      migrate(json);
    }
    ZoneId storedZone = ZoneId.of(json.path("timezone").asText(zone.getId()));
    if (!storedZone.equals(zone) && formerZone == null) {
      formerZone = storedZone;
    }
    if (!storedZone.equals(zone) || !definitionIn(json).equals(definition)) {
      outdated = DaySet.of(span);
    }
    settled = hasAllColumns ? settled.without(outdated) : DaySet.NONE;
    // A clock that once ran ahead must not make the tap wait for that day.
    span =
        span == null || span.first().isAfter(possible.last())
            ? null
            : span.through(possible.last());
    settled = settled.within(DaySet.of(span));
    lookback = lastDays(span, lookbackDays);
  }

  /** All that decided which numbers a stored bookmark's rows hold. */
  static String definitionIn(JsonNode json) {
    return json.path("attribution").asText();
  }

  static boolean isOfFormat1(JsonNode json) {
    return json.isObject() && !json.has("due_days");
  }

  /** There the days read had no gap, and further days that hold rows were called touched. */
  private void migrate(JsonNode json) {
    DayRange touched = range(json, "first_touched_day", "last_touched_day");
    if (touched != null) {
      outdated =
          json.path("mixed_attribution").asBoolean()
              ? DaySet.of(touched).without(settled)
              : DaySet.NONE;
      settled = settled.without(lastDays(span, lookbackDays));
      span = touched.span(span);
    }
    if (span != null && json.hasNonNull("first_open_day")) {
      settled =
          settled.without(
              DaySet.between(DaySet.parseDay(json.path("first_open_day").asText()), span.last()));
    }
  }

  private static DaySet lastDays(@Nullable DayRange days, int count) {
    return days == null ? DaySet.NONE : DaySet.between(days.last().minusDays(count), days.last());
  }

  /** Those of the wanted days that this run must read. */
  DaySet due(DaySet wanted) {
    return wanted.without(settled.without(lookback));
  }

  @Nullable LocalDate lastDay() {
    return span == null ? null : span.last();
  }

  DaySet known() {
    return DaySet.of(span);
  }

  /** Those of these days that are older than all known ones. */
  DaySet before(DaySet days) {
    return span == null
        ? days
        : days.within(DaySet.between(LocalDate.EPOCH, span.first().minusDays(1)));
  }

  DaySet settled() {
    return settled;
  }

  DaySet outdated() {
    return outdated;
  }

  @Nullable ZoneId formerZone() {
    return zone.equals(formerZone) ? null : formerZone;
  }

  DaySet unfilled() {
    return unfilled;
  }

  DaySet spent() {
    return spent;
  }

  void setSpent(DaySet days) {
    spent = days;
  }

  /** The destination may hold rows of these days from now on, whatever becomes of their read. */
  void touch(DayRange window) {
    if (span != null && window.last().isAfter(span.last())) {
      // The next look-back starts later, so what is left of this one must be written down.
      settled = settled.without(lookback);
    }
    span = window.span(span);
  }

  void record(DaySet read, WindowResult result) {
    DaySet days = read.within(known());
    DaySet confirmed = days.without(result.unconfirmed());
    // A day that has lost all its spend is looked at once more: two replies can be wrong alike.
    DaySet emptied = spent.within(confirmed).without(result.withSpend());
    lookback = lookback.without(days);
    settled = settled.and(days).without(result.due()).without(emptied);
    outdated = outdated.without(confirmed);
    unfilled = result.lacksMetric() ? unfilled.and(days) : unfilled.without(days);
    spent = spent.without(confirmed).and(result.withSpend().within(days));
  }

  /** Totals are read on every run. Their last day stands for them. */
  void recordTotals(WindowResult result) {
    settled = result.silent() ? DaySet.NONE : known();
    outdated = DaySet.NONE;
    spent = result.unconfirmed().isEmpty() || spent.isEmpty() ? result.withSpend() : spent;
  }

  /** The days that no later run expects to read again. */
  DaySet past() {
    return settled.without(lastDays(span, Math.max(LEAST_REMEMBERED_DAYS, lookbackDays)));
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object();
    if (span != null) {
      json.put("first_day", span.first().toString()).put("last_day", span.last().toString());
    }
    json.put("due_days", known().without(settled).toString());
    json.put("spend_days", spent.toString());
    if (!unfilled.isEmpty()) {
      json.put("unfilled_days", unfilled.toString());
    }
    if (!outdated.isEmpty()) {
      json.put("outdated_days", outdated.toString());
      json.put("former_timezone", formerZone == null ? null : formerZone.getId());
    }
    return json.put("attribution", definition).put("timezone", zone.getId());
  }

  private static DaySet days(JsonNode json, String key) {
    return DaySet.parse(json.path(key).asText(""));
  }

  private @Nullable DayRange range(JsonNode json, String firstKey, String lastKey) {
    List<LocalDate> ends =
        Stream.of(firstKey, lastKey)
            .filter(json::hasNonNull)
            .map(key -> DaySet.parseDay(json.path(key).asText()))
            .toList();
    return ends.size() < 2 || ends.get(1).isBefore(ends.get(0))
        ? null
        : new DayRange(ends.get(0), ends.get(1), zone);
  }
}
