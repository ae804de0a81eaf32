package snapchatads.tables.stats.parse;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.Granularity;
import snapchatads.tables.stats.model.StatsQuery;

/** Turns the times in a reply into the starts of the query's buckets. */
final class BucketTimes {
  private static final Duration HALF_A_DAY = Duration.ofHours(12);
  // A window has at most 168.
  private static final int MOST_TIMES = 2000;

  private final StatsQuery query;
  private final Instant start;
  private final Instant end;

  // Every entity of a page repeats the same times.
  private final Map<String, Instant> starts = new HashMap<>();

  BucketTimes(StatsQuery query) {
    this.query = query;
    this.start = query.start();
    this.end = query.end();
  }

  /** Null for a bucket outside the query's days, which another window brings. */
  @Nullable Instant startOf(@Nullable String written) throws SnapException {
    Granularity granularity = query.report().granularity();
    if (!granularity.isSeries()) {
      return start;
    }
    if (written == null) {
      if (granularity == Granularity.DAY && query.days().count() == 1) {
        return start;
      }
      // Asked for a day at a time, even such rows have a date.
      throw new SnapException(
          SnapException.ErrorKind.TOO_LARGE, "Snap sent numbers without saying when they happened");
    }
    Instant bucket = starts.get(written);
    if (bucket == null) {
      bucket = granularity == Granularity.DAY ? nearestMidnight(parse(written)) : parse(written);
      if (bucket.isBefore(start) || !bucket.isBefore(end)) {
        return null;
      }
      if (starts.size() == MOST_TIMES) {
        throw StatsJson.senseless("more than " + MOST_TIMES + " different times");
      }
      starts.put(written, bucket);
    }
    return bucket;
  }

  Instant parse(String written) throws SnapException {
    try {
      return OffsetDateTime.parse(written).toInstant();
    } catch (DateTimeParseException e) {
      throw StatsJson.senseless("\"" + written + "\" for a time");
    }
  }

  // Some days in Snap's examples start off midnight. A day must keep one key from run to run.
  private Instant nearestMidnight(Instant instant) {
    ZoneId zone = query.days().zone();
    return LocalDate.ofInstant(instant.plus(HALF_A_DAY), zone).atStartOfDay(zone).toInstant();
  }
}
