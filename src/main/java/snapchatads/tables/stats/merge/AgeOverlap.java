package snapchatads.tables.stats.merge;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import snapchatads.api.error.SnapException;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.StatsRow;

/**
 * Snap sends the old age group 35+ beside the three that replaced it. This takes those three out of
 * it, so that a sum over ages counts everyone once, in the time before the change and after.
 */
final class AgeOverlap {
  private static final String OLD_GROUP = "35+";
  private static final Set<String> FINER_GROUPS = Set.of("35-44", "45-54", "55+");

  private final boolean hasAges;
  private final List<Metric> metrics;
  private final StatsRow.Sink sink;
  private final List<StatsRow> entityRows = new ArrayList<>();

  AgeOverlap(List<String> dimensionColumns, List<Metric> metrics, StatsRow.Sink sink) {
    this.hasAges = dimensionColumns.indexOf("age_bucket") == 0;
    this.metrics = metrics;
    this.sink = sink;
  }

  void add(StatsRow row) throws SnapException, InterruptedException {
    if (!hasAges) {
      sink.add(row);
      return;
    }
    if (!entityRows.isEmpty() && !entityRows.get(0).id().equals(row.id())) {
      flush();
    }
    entityRows.add(row);
  }

  void flush() throws SnapException, InterruptedException {
    for (StatsRow row : entityRows) {
      if (!age(row).equals(OLD_GROUP) || keepsARest(row)) {
        sink.add(row);
      }
    }
    entityRows.clear();
  }

  private boolean keepsARest(StatsRow old) {
    for (StatsRow row : entityRows) {
      if (FINER_GROUPS.contains(age(row))
          && row.time().equals(old.time())
          && otherDimensions(row).equals(otherDimensions(old))
          && !row.isEmpty()) {
        subtract(row, old);
      }
    }
    return !old.isEmpty();
  }

  private void subtract(StatsRow finer, StatsRow old) {
    for (int i = 0; i < metrics.size(); i++) {
      if (!metrics.get(i).summable()) {
        old.values()[i] = null;
      } else if (old.values()[i] instanceof Long all && finer.values()[i] instanceof Long part) {
        // Snap means to send zeros for the old group one day.
        old.values()[i] = Math.max(0, all - part);
      }
    }
  }

  private static String age(StatsRow row) {
    return row.dimension().get(0);
  }

  private static List<String> otherDimensions(StatsRow row) {
    return row.dimension().subList(1, row.dimension().size());
  }
}
