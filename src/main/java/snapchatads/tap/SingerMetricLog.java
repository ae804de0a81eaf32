package snapchatads.tap;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Singer's METRIC lines in the log. */
final class SingerMetricLog {
  private static final Logger LOG = LoggerFactory.getLogger(SingerMetricLog.class);

  private final Map<String, Long> reported = new HashMap<>();

  /** A counter says how many records there have been since its last line. */
  void recordCounts(List<StreamTask> tasks) {
    Map<String, Long> totals = new TreeMap<>();
    tasks.forEach(task -> totals.merge(task.stream().id(), task.rows(), Long::sum));
    totals.forEach(
        (stream, total) -> {
          Long before = reported.put(stream, total);
          if (!total.equals(before)) {
            String name = new String(JsonStringEncoder.getInstance().quoteAsString(stream));
            long count = total - (before == null ? 0 : before);
            log("counter", "record_count", count, "\"endpoint\":\"" + name + '"');
          }
        });
  }

  void jobDuration(Duration took, boolean succeeded) {
    String status = succeeded ? "succeeded" : "failed";
    BigDecimal seconds = BigDecimal.valueOf(took.toMillis(), 3);
    log("timer", "job_duration", seconds, "\"job_type\":\"sync\",\"status\":\"" + status + '"');
  }

  private static void log(String type, String metric, Number value, String tags) {
    LOG.info(
        "METRIC: {\"type\":\"{}\",\"metric\":\"{}\",\"value\":{},\"tags\":{{}}}",
        type,
        metric,
        value,
        tags);
  }
}
