package snapchatads.tables.stats;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import snapchatads.api.SnapException;

/**
 * Hands on the rows of one window's pages, each row once. Pages overlap when entities shift between
 * them, and when a window is asked for again in another way.
 */
final class Delivery {
  private record Span(Instant start, Instant end) {}

  private final List<Metric> metrics;
  private final StatsRow.Sink sink;
  private final Map<String, List<Span>> delivered = new HashMap<>();

  Delivery(List<Metric> metrics, StatsRow.Sink sink) {
    this.metrics = metrics;
    this.sink = sink;
  }

  void deliver(StatsPage page) throws SnapException, InterruptedException {
    AgeOverlap ages = new AgeOverlap(page.query().report().dimensionColumns(), metrics, sink);
    page.replay(
        metrics,
        row -> {
          if (!wasDelivered(row)) {
            ages.add(row);
          }
        });
    ages.flush();
    Span span = new Span(page.query().start(), page.query().end());
    for (String id : page.ids()) {
      delivered.computeIfAbsent(id, unused -> new ArrayList<>(1)).add(span);
    }
  }

  private boolean wasDelivered(StatsRow row) {
    for (Span span : delivered.getOrDefault(row.id(), List.of())) {
      if (!row.start().isBefore(span.start()) && row.start().isBefore(span.end())) {
        return true;
      }
    }
    return false;
  }
}
