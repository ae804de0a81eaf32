package snapchatads.tables.stats.parse;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.Granularity;
import snapchatads.tables.stats.model.AccountCalendar;
import snapchatads.tables.stats.model.BucketTime;
import snapchatads.tables.stats.model.StatsQuery;

/** Turns the times in a reply into the query's buckets. */
final class BucketTimes {
  private static final Duration HALF_A_DAY = Duration.ofHours(12);
  // A window has at most 168.
  private static final int MOST_TIMES = 2000;

  private final StatsQuery query;
  private final AccountCalendar calendar;

  // Every entity of a page repeats the same times.
  private final Map<String, BucketTime> known = new HashMap<>();

  BucketTimes(StatsQuery query, AccountCalendar calendar) {
    this.query = query;
    this.calendar = calendar;
  }

  /** Null for a bucket outside the query's days, which another window brings. */
  @Nullable BucketTime startingAt(@Nullable String written) throws SnapException {
    Granularity granularity = query.report().granularity();
    if (!query.isTimeseries()
        || (written == null && granularity == Granularity.DAY && query.days().count() == 1)) {
      return new BucketTime(query.days().last(), null);
    }
    if (written == null) {
      // Asked for a day at a time, even such rows have a date.
      throw new SnapException(
          SnapException.ErrorKind.TOO_LARGE, "Snap sent numbers without saying when they happened");
    }
    BucketTime bucket = known.get(written);
    if (bucket == null) {
      bucket =
          granularity == Granularity.DAY
              ? dayAt(parse(written))
              : hourAt(parse(written).toInstant());
      if (bucket == null) {
        return null;
      }
      if (known.size() == MOST_TIMES) {
        throw StatsJson.senseless("more than " + MOST_TIMES + " different times");
      }
      known.put(written, bucket);
    }
    return bucket;
  }

  /** The end of a window's last day is written nowhere else. */
  void noteEnd(JsonParser parser) throws IOException, SnapException {
    if (query.report().granularity() == Granularity.DAY && !query.isBrokenDown()) {
      calendar.learn(parse(parser.getText()));
    }
  }

  /** A time without an offset is the account's. */
  OffsetDateTime parse(String written) throws SnapException {
    try {
      TemporalAccessor time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              written, OffsetDateTime::from, LocalDateTime::from);
      return time instanceof LocalDateTime local
          ? local.atZone(query.days().zone()).toOffsetDateTime()
          : (OffsetDateTime) time;
    } catch (DateTimeParseException e) {
      throw StatsJson.senseless("\"" + written + "\" for a time");
    }
  }

  // Some days in Snap's examples start off midnight. A day must keep one key from run to run.
  private @Nullable BucketTime dayAt(OffsetDateTime start) {
    calendar.learn(start);
    LocalDate day = calendar.dayOf(start.toInstant().plus(HALF_A_DAY));
    return query.days().contains(day) ? new BucketTime(day, null) : null;
  }

  private @Nullable BucketTime hourAt(Instant start) {
    if (start.isBefore(calendar.start(query)) || !start.isBefore(calendar.end(query))) {
      return null;
    }
    return new BucketTime(calendar.dayOf(start), start);
  }
}
