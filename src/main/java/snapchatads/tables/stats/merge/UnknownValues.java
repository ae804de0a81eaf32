package snapchatads.tables.stats.merge;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import snapchatads.api.error.SnapException;
import snapchatads.tables.stats.model.BucketTime;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.StatsRow;

/**
 * Calls a missing dimension value {@code unknown}. Snap may send that value too, and since the two
 * rows then have one key, they become one.
 */
final class UnknownValues {
  private static final String UNKNOWN = "unknown";

  private record TimeAndValues(BucketTime time, List<String> dimension) {}

  private final List<Metric> metrics;
  private final StatsRow.Sink sink;
  private final Map<TimeAndValues, StatsRow> entityRows = new LinkedHashMap<>();
  private String entity = "";

  UnknownValues(List<Metric> metrics, StatsRow.Sink sink) {
    this.metrics = metrics;
    this.sink = sink;
  }

  void add(StatsRow row) throws SnapException, InterruptedException {
    if (!entity.equals(row.id())) {
      flush();
      entity = row.id();
    }
    if (!row.dimension().contains("") && !row.dimension().contains(UNKNOWN)) {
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
      sink.add(row);
    }
    entityRows.clear();
  }

  private StatsRow sum(StatsRow row, StatsRow other) {
    if (row.isEmpty() || other.isEmpty()) {
      return row.isEmpty() ? other : row;
    }
    row.addCounts(other);
    for (int i = 0; i < metrics.size(); i++) {
      if (!metrics.get(i).summable()) {
        row.values()[i] = null;
      }
    }
    return row;
  }
}
