package snapchatads.tables.stats.merge;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import snapchatads.api.error.SnapException;
import snapchatads.tables.stats.model.BucketTime;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.StatsRow;

/**
 * Mends the two ways in which an entity's rows by a dimension overlap.
 *
 * <p>A missing value is called {@code unknown}. Snap may send that value too, and since the two
 * rows then have one key, they become one.
 *
 * <p>Snap sends the old age group 35+ beside the three that replaced it. Those three are taken out
 * of it, so that a sum over ages counts everyone once, in the time before the change and after.
 */
final class DimensionOverlaps {
  private static final String UNKNOWN = "unknown";
  private static final String OLD_AGE = "35+";
  private static final List<String> FINER_AGES = List.of("35-44", "45-54", "55+");

  private record TimeAndValues(BucketTime time, List<String> dimension) {}

  private final boolean hasAges;
  private final List<Metric> metrics;
  private final StatsRow.Sink sink;
  private final Map<TimeAndValues, StatsRow> entityRows = new LinkedHashMap<>();
  private String entity = "";

  DimensionOverlaps(List<String> dimensionColumns, List<Metric> metrics, StatsRow.Sink sink) {
    this.hasAges = dimensionColumns.indexOf("age_bucket") == 0;
    this.metrics = metrics;
    this.sink = sink;
  }

  void add(StatsRow row) throws SnapException, InterruptedException {
    if (!entity.equals(row.id())) {
      flush();
      entity = row.id();
    }
    if (!hasAges && !row.dimension().contains("") && !row.dimension().contains(UNKNOWN)) {
      sink.add(row);
      return;
    }
    List<String> named =
        row.dimension().stream().map(value -> value.isEmpty() ? UNKNOWN : value).toList();
    entityRows.merge(
        new TimeAndValues(row.time(), named),
        new StatsRow(row.id(), row.time(), named, row.values(), row.finalUntil()),
        this::sum);
  }

  void flush() throws SnapException, InterruptedException {
    for (StatsRow row : entityRows.values()) {
      if (!hasAges || !row.dimension().get(0).equals(OLD_AGE) || keepsARest(row)) {
        sink.add(row);
      }
    }
    entityRows.clear();
  }

  private StatsRow sum(StatsRow row, StatsRow other) {
    return row.isEmpty() ? other : combine(row, other, Math::addExact);
  }

  private boolean keepsARest(StatsRow old) {
    List<String> dimension = new ArrayList<>(old.dimension());
    for (String age : FINER_AGES) {
      dimension.set(0, age);
      StatsRow finer = entityRows.get(new TimeAndValues(old.time(), dimension));
      if (finer != null) {
        // Snap means to send zeros for the old group one day.
        combine(old, finer, (all, part) -> Math.max(0, all - part));
      }
    }
    return !old.isEmpty();
  }

  /** Changes the row's counts by the other's. Its reach and rates are then no longer known. */
  private StatsRow combine(StatsRow row, StatsRow other, LongBinaryOperator counts) {
    if (other.isEmpty()) {
      return row;
    }
    for (int i = 0; i < metrics.size(); i++) {
      if (!metrics.get(i).summable()) {
        row.values()[i] = null;
      } else if (other.values()[i] instanceof Long part) {
        row.values()[i] = counts.applyAsLong(row.count(i), part);
      }
    }
    return row;
  }
}
