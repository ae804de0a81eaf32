package snapchatads.tables.stats.fetch;

import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import snapchatads.api.error.SnapException;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.StatsRow;
import snapchatads.tables.stats.parse.StatsPage;

/**
 * Hands on the rows of one window's pages, each entity's bucket once. Pages overlap when entities
 * shift between them, and when a window is asked for again in another way.
 */
final class PageDeduplicator {
  private final List<Metric> metrics;
  private final StatsRow.Sink sink;
  private final Map<Instant, Integer> bucketNumbers = new HashMap<>();
  private final Map<String, BitSet> bucketsById = new HashMap<>();

  PageDeduplicator(List<Metric> metrics, StatsRow.Sink sink) {
    this.metrics = metrics;
    this.sink = sink;
  }

  void deliver(StatsPage page) throws SnapException, InterruptedException {
    AgeOverlap ages = new AgeOverlap(page.query().report().dimensionColumns(), metrics, sink);
    // A bucket has a row for each dimension value, and so counts as delivered only after the page.
    Map<String, BitSet> onPage = new HashMap<>();
    page.replay(
        metrics,
        row -> {
          int bucket = bucketNumbers.computeIfAbsent(row.start(), unused -> bucketNumbers.size());
          BitSet delivered = bucketsById.get(row.id());
          if (delivered == null || !delivered.get(bucket)) {
            onPage.computeIfAbsent(row.id(), unused -> new BitSet()).set(bucket);
            ages.add(row);
          }
        });
    ages.flush();
    onPage.forEach(
        (id, buckets) -> bucketsById.computeIfAbsent(id, unused -> new BitSet()).or(buckets));
  }
}
