package snapchatads.tap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.Days;
import snapchatads.singer.SingerException;

/**
 * What the state says of one stats stream and account.
 *
 * @param read the days that have been sent, without a gap, under {@code attribution}
 * @param firstOpenDay the first of them that Snap had not finalized
 * @param outdated days that were sent under other attribution settings
 * @param sent the packed {@link Ledger}
 */
record StatsBookmark(
    @Nullable Days read,
    @Nullable LocalDate firstOpenDay,
    String attribution,
    @Nullable Days outdated,
    String sent) {

  static StatsBookmark parse(JsonNode json, ZoneId zone, String stream, String accountId) {
    try {
      return new StatsBookmark(
          days(json, "first_day", "last_day", zone),
          day(json, "first_open_day"),
          json.path("attribution").asText(""),
          days(json, "first_outdated_day", "last_outdated_day", zone),
          json.path("sent").asText(""));
    } catch (DateTimeException e) {
      throw damaged(stream, accountId);
    }
  }

  static SingerException damaged(String stream, String parentId) {
    return new SingerException(
        "The state's bookmark of %s for %s is damaged. Remove it, and the tap reads that anew."
            .formatted(stream, parentId));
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
    if (outdated != null) {
      json.put("first_outdated_day", outdated.first().toString())
          .put("last_outdated_day", outdated.last().toString());
    }
    return sent.isEmpty() ? json : json.put("sent", sent);
  }

  private static @Nullable Days days(JsonNode json, String firstKey, String lastKey, ZoneId zone) {
    LocalDate first = day(json, firstKey);
    LocalDate last = day(json, lastKey);
    return first == null || last == null || last.isBefore(first)
        ? null
        : new Days(first, last, zone);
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
