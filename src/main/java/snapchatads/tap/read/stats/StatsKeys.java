package snapchatads.tap.read.stats;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.source.schema.SourceColumn;
import snapchatads.source.schema.SourceTable;

/** Finds the entity, dimension and bucket in the rows of one window. */
final class StatsKeys {
  /** A row's number in a {@link RowKeyBitmap}, and its day. */
  record Bucket(long number, LocalDate date) {}

  private static final int SECONDS_IN_HOUR = 3600;

  private final Granularity granularity;
  private final DayRange window;
  private final int idPlace;
  private final int startPlace;
  private final int[] dimensionPlaces;
  private final Map<@Nullable Object, Bucket> buckets = new HashMap<>();

  StatsKeys(
      SourceTable table, SourceTable.Stats stats, List<SourceColumn> fields, DayRange window) {
    this.granularity = stats.granularity();
    this.window = window;
    idPlace = fields.indexOf(stats.id());
    startPlace = stats.start() == null ? -1 : fields.indexOf(stats.start());
    dimensionPlaces = table.dimension().stream().mapToInt(fields::indexOf).toArray();
  }

  /** The number of the first bucket of a day. Where an entity has a single row, that is 0. */
  static long firstBucket(Granularity granularity, LocalDate day, ZoneId zone) {
    return switch (granularity) {
      case HOUR ->
          new DayRange(day, day, zone).requestStart(granularity).getEpochSecond() / SECONDS_IN_HOUR;
      case DAY -> day.toEpochDay();
      case TOTAL, LIFETIME -> 0;
    };
  }

  RowKeyBitmap newSet() {
    return new RowKeyBitmap(
        firstBucket(granularity, window.first(), window.zone()),
        granularity.isSeries()
            ? firstBucket(granularity, window.last().plusDays(1), window.zone())
            : 1);
  }

  String id(@Nullable Object[] row) {
    return String.valueOf(row[idPlace]);
  }

  List<String> dimension(@Nullable Object[] row) {
    List<String> dimension = new ArrayList<>(dimensionPlaces.length);
    for (int place : dimensionPlaces) {
      dimension.add(String.valueOf(row[place]));
    }
    return dimension;
  }

  void setDimension(@Nullable Object[] row, List<String> dimension) {
    for (int i = 0; i < dimensionPlaces.length; i++) {
      row[dimensionPlaces[i]] = dimension.get(i);
    }
  }

  Bucket bucket(@Nullable Object[] row) {
    return startPlace < 0
        ? new Bucket(0, window.last())
        : buckets.computeIfAbsent(row[startPlace], this::parse);
  }

  private Bucket parse(@Nullable Object written) {
    Instant start = Instant.parse(String.valueOf(written));
    LocalDate date = LocalDate.ofInstant(start, window.zone());
    boolean hourly = granularity == Granularity.HOUR;
    return new Bucket(hourly ? start.getEpochSecond() / SECONDS_IN_HOUR : date.toEpochDay(), date);
  }
}
