package snapchatads.tables.stats.fetch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import snapchatads.api.error.SnapException;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.confirm.RefusedMetricWarning;
import snapchatads.support.NameMatcher;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.StatsQuery;

/**
 * Finds the metrics for which Snap refuses a request. The search by halves is made once: what it
 * finds is tried first for other accounts and kinds of report, which may well be served it.
 */
final class RefusedMetrics {
  private static final ReadCache.Slot<RefusedMetrics> OF_RUN =
      new ReadCache.Slot<>(RefusedMetrics::new);

  private final ReentrantLock lock = new ReentrantLock();
  private final Map<RequestShape, Set<Metric>> byShape = new HashMap<>();

  private RefusedMetrics() {}

  /** Some of the query's metrics that are to blame. Throws the refusal if none is. */
  static Set<Metric> behind(SnapException refusal, ReadCache snapshot, StatsQuery query)
      throws SnapException, InterruptedException {
    List<Metric> droppable = new ArrayList<>(query.report().metrics());
    droppable.removeAll(MetricCatalog.ESSENTIAL);
    RefusedMetrics run = snapshot.get(OF_RUN);
    run.lock.lockInterruptibly();
    try {
      Set<Metric> known =
          run.byShape.computeIfAbsent(RequestShape.of(query), unused -> new HashSet<>());
      if (Collections.disjoint(known, droppable)
          && !droppable.isEmpty()
          && !isRefused(snapshot, query, List.of())) {
        List<Metric> found = search(snapshot, query, run.suspects(droppable, refusal));
        known.addAll(found.isEmpty() ? search(snapshot, query, droppable) : found);
      }
      droppable.retainAll(known);
    } finally {
      run.lock.unlock();
    }
    if (droppable.isEmpty()) {
      throw refusal;
    }
    return Set.copyOf(droppable);
  }

  /** The same words for every stream and account. */
  static RefusedMetricWarning warning(Metric metric, Config config) {
    String name = metric.name();
    boolean extra =
        config.get(Settings.EXTRA_METRICS).stream()
            .map(MetricCatalog::named)
            .anyMatch(metric::equals);
    String hint =
        metric.kind() == Metric.MetricKind.UNKNOWN
            ? NameMatcher.suggest(name, MetricCatalog.names())
            : "";
    String cure =
        MetricCatalog.defaults().contains(metric)
            ? "To do without it, add it to exclude_metrics."
            : "Correct or remove it in "
                + (extra ? "extra_metrics." : "the metrics of your reports.");
    return new RefusedMetricWarning(
        "Snap refuses the metric %s, so its column is null.%s %s".formatted(name, hint, cure));
  }

  private List<Metric> suspects(List<Metric> metrics, SnapException refusal) {
    List<String> words = List.of(refusal.snapWords().toLowerCase(Locale.ROOT).split("\\W+", -1));
    return metrics.stream()
        .filter(
            metric ->
                words.contains(metric.field())
                    || byShape.values().stream().anyMatch(found -> found.contains(metric)))
        .toList();
  }

  private static List<Metric> search(ReadCache snapshot, StatsQuery query, List<Metric> group)
      throws SnapException, InterruptedException {
    if (group.isEmpty() || !isRefused(snapshot, query, group)) {
      return List.of();
    }
    if (group.size() == 1) {
      return group;
    }
    int half = group.size() / 2;
    List<Metric> found = new ArrayList<>(search(snapshot, query, group.subList(0, half)));
    found.addAll(search(snapshot, query, group.subList(half, group.size())));
    return found;
  }

  private static boolean isRefused(ReadCache snapshot, StatsQuery query, List<Metric> group)
      throws SnapException, InterruptedException {
    List<Metric> asked =
        query.report().metrics().stream()
            .filter(metric -> MetricCatalog.ESSENTIAL.contains(metric) || group.contains(metric))
            .toList();
    try (StatsPager pager = new StatsPager(snapshot, StatsPager.Effort.SAMPLE)) {
      pager.readAsItIs(query.withMetrics(asked));
      return false;
    } catch (SnapException e) {
      StatsPager.tolerateOnly(SnapException.ErrorKind.REFUSED, e);
      return true;
    }
  }
}
