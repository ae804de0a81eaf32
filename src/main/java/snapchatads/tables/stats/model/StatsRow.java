package snapchatads.tables.stats.model;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;

/**
 * The numbers of one entity, bucket and dimension value.
 *
 * @param values a Long, a BigDecimal or null for each metric of the report
 * @param finalUntil the instant before which Snap calls its numbers final, if it says so
 */
@SuppressWarnings("ArrayRecordComponent") // Millions pass through; none is compared or shared.
public record StatsRow(
    String id,
    BucketTime time,
    List<String> dimension,
    @Nullable Object[] values,
    @Nullable Instant finalUntil) {

  /** Takes rows, and blocks while their reader lags. */
  public interface Sink {
    void add(StatsRow row) throws SnapException, InterruptedException;
  }

  public LocalDate day() {
    return time.day();
  }

  /** The value of a metric that counts; 0 if there is none. */
  public long count(int place) {
    return values[place] instanceof Long count ? count : 0;
  }

  /** Adds another row's counts to this one's. */
  public void addCounts(StatsRow other) {
    for (int i = 0; i < values.length; i++) {
      if (other.values[i] instanceof Long part) {
        values[i] = Math.addExact(count(i), part);
      }
    }
  }

  public boolean isEmpty() {
    return areEmpty(values);
  }

  public static boolean areEmpty(@Nullable Object[] values) {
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
