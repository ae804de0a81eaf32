package snapchatads.tables.stats.model;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.tables.ColumnType;

/**
 * The numbers of one entity, bucket and dimension value.
 *
 * @param start the start of the hour or day, or of the query's days where there is one bucket
 * @param values a Long, a BigDecimal or null for each metric of the report
 * @param finalUntil the instant before which Snap calls its numbers final, if it says so
 */
@SuppressWarnings("ArrayRecordComponent")
public // Millions pass through; none is compared or shared.
record StatsRow(
    String id,
    Instant start,
    List<String> dimension,
    @Nullable Object[] values,
    @Nullable Instant finalUntil) {

  /** Takes rows, and blocks while their reader lags. */
  public interface Sink {
    void add(StatsRow row) throws SnapException, InterruptedException;
  }

  /** A value for each metric that says that nothing happened. */
  public static @Nullable Object[] zeros(List<Metric> metrics) {
    return metrics.stream()
        .map(metric -> metric.type() == ColumnType.INTEGER ? (Object) 0L : BigDecimal.ZERO)
        .toArray();
  }

  public boolean isEmpty() {
    for (Object value : values) {
      if (value instanceof Long whole
          ? whole != 0
          : value instanceof BigDecimal decimal && decimal.signum() != 0) {
        return false;
      }
    }
    return true;
  }
}
