package snapchatads.tap.read.stats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.singer.SingerException;

/**
 * What the state says of one stats stream and account. Its JSON is described in docs/state.md.
 *
 * @param read the days that have been sent, without a gap, under {@code attribution}
 * @param firstOpenDay the first of them that Snap had not finalized
 * @param touched the days from the first to the last of which a target may hold rows
 * @param mixed whether rows outside {@code read} may be of other attribution settings
 */
public record StatsBookmark(
    @Nullable DayRange read,
    @Nullable LocalDate firstOpenDay,
    String attribution,
    @Nullable DayRange touched,
    boolean mixed) {

  static StatsBookmark parse(JsonNode json, ZoneId zone, String stream, String accountId) {

    try {
      DayRange read = days(json, "first_day", "last_day", zone);
      DayRange touched = days(json, "first_touched_day", "last_touched_day", zone);
      return new StatsBookmark(
          read,
          day(json, "first_open_day"),
          json.path("attribution").asText(""),
          touched == null ? read : touched.span(read),
          json.path("mixed_attribution").asBoolean());
    } catch (DateTimeException e) {
      throw SingerException.damaged(stream, accountId);
    }
  }

  /** What is left of this bookmark for a run with these settings. */
  StatsBookmark under(String newAttribution, boolean hasAllColumns, LocalDate today) {
    boolean same = attribution.equals(newAttribution);
    // A clock that once ran ahead must not make the tap wait for that day.
    DayRange holds = read != null && same && hasAllColumns ? read.through(today) : null;
    return new StatsBookmark(
        holds == null || holds.isEmpty() ? null : holds,
        firstOpenDay,
        newAttribution,
        touched,
        mixed || (!same && touched != null));
  }

  /** Whether a target may hold rows of this day from other attribution settings. */
  boolean isOutdated(LocalDate day) {
    return mixed
        && touched != null
        && touched.contains(day)
        && (read == null || !read.contains(day));
  }

  ObjectNode toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    if (read != null) {
      json.put("first_day", read.first().toString()).put("last_day", read.last().toString());
    }
    if (firstOpenDay != null) {
      json.put("first_open_day", firstOpenDay.toString());
    }
    json.put("attribution", attribution);
    if (touched != null && !touched.equals(read)) {
      json.put("first_touched_day", touched.first().toString())
          .put("last_touched_day", touched.last().toString());
      if (mixed) {
        json.put("mixed_attribution", true);
      }
    }
    return json;
  }

  private static @Nullable DayRange days(
      JsonNode json, String firstKey, String lastKey, ZoneId zone) {
    LocalDate first = day(json, firstKey);
    LocalDate last = day(json, lastKey);
    return first == null || last == null || last.isBefore(first)
        ? null
        : new DayRange(first, last, zone);
  }

  private static @Nullable LocalDate day(JsonNode json, String key) {
    if (!json.hasNonNull(key)) {
      return null;
    }
    LocalDate day = LocalDate.parse(json.path(key).asText());
    if (day.getYear() < 1970 || day.getYear() > 9999) {
      throw new DateTimeException("out of range");
    }
    return day;
  }
}
