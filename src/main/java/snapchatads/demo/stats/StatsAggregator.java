package snapchatads.demo.stats;

import static snapchatads.demo.world.SeededRandom.WHOLE;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.demo.world.AdDay;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityNumbers;
import snapchatads.demo.world.Market;
import snapchatads.demo.world.SeededRandom;
import snapchatads.demo.world.SimAttribution;
import snapchatads.demo.world.SimMetric;
import snapchatads.demo.world.SnapTimes;

/** Adds up ads' days into the rows of one stats query, for any entity of one account. */
public final class StatsAggregator {
  private static final long FIRST_DAY_OF_DIMENSIONS = LocalDate.of(2020, 1, 1).toEpochDay();

  final Grain grain;
  final ZoneId zone;
  public final List<Instant> edges;
  final List<SimMetric> metrics;
  final SimDimension dimension;
  final SimAttribution attribution;
  private final Market market;
  private final AdShowings showings = new AdShowings();
  private final long firstDay;
  private final List<List<Stretch>> stretchesByDay = new ArrayList<>();

  /** The part of a day, between two shares of its traffic, that falls in a bucket. */
  private record Stretch(int bucket, long from, long until) {}

  /** One bucket and dimension value of an entity. */
  public final class AggregateRow {
    public final int bucket;
    public final List<String> dimensionValues;

    /** Two for each metric: of its top counter and of its bottom one. */
    private final long[] sums = new long[2 * metrics.size()];

    private Map<String, Object> shown = Map.of();

    AggregateRow(int bucket, int dimensionValue) {
      this.bucket = bucket;
      dimensionValues = dimension.values().get(dimensionValue);
    }

    public Object value(int index) {
      SimMetric metric = metrics.get(index);
      Object set = shown.isEmpty() ? null : shown.get(metric.name());
      return set != null ? set : metric.value(sums[2 * index], sums[2 * index + 1]);
    }

    private boolean isEmpty() {
      for (int index = 0; index < metrics.size(); index++) {
        if (!(value(index) instanceof Number number) || number.doubleValue() != 0) {
          return false;
        }
      }
      return true;
    }
  }

  /** Without a window, TOTAL reaches to now and LIFETIME to the end of the finalized days. */
  public StatsAggregator(
      Entity scope,
      Grain grain,
      @Nullable RequestWindow window,
      List<SimMetric> metrics,
      SimDimension dimension,
      SimAttribution attribution) {
    this.grain = grain;
    this.metrics = metrics;
    this.dimension = dimension;
    this.attribution = attribution;
    zone = scope.zone();
    market = Market.of(zone);
    Instant now = scope.world().now();
    Instant updated = SnapTimes.lastUpdate(now);
    Instant beginning = SnapTimes.start(SnapTimes.FIRST_DAY, zone);
    edges =
        window != null
            ? grain.edges(window.start(), window.end(), zone)
            : List.of(
                beginning, grain == Grain.TOTAL ? updated : SnapTimes.finalizedUntil(now, zone));
    long earliest = dimension.isNone() ? SnapTimes.FIRST_DAY.toEpochDay() : FIRST_DAY_OF_DIMENSIONS;
    firstDay = Math.max(earliest, dayOf(edges.get(0)));
    for (int bucket = 0; bucket < buckets(); bucket++) {
      Instant end = edges.get(bucket + 1);
      cutIntoDays(bucket, edges.get(bucket), end.isBefore(updated) ? end : updated);
    }
  }

  int buckets() {
    return edges.size() - 1;
  }

  /** The rows in order of time. Those of a dimension are never empty. */
  public List<AggregateRow> rows(Entity entity, boolean omitEmpty) {
    var grid = new Grid();
    for (Entity ad : AdShowings.adsOf(entity)) {
      long last = Math.min(ad.ledger.lastDay(), firstDay + stretchesByDay.size() - 1);
      for (long day = Math.max(ad.ledger.firstDay(), firstDay); day <= last; day++) {
        if (showings.counts(ad, day, entity)) {
          add(grid, ad, day);
        }
      }
    }
    boolean fill = !omitEmpty && dimension.isNone();
    boolean shows = grain == Grain.DAY && dimension.isNone() && !entity.ledger.editsByDay.isEmpty();
    for (int bucket = 0; bucket < buckets() && (fill || shows); bucket++) {
      AggregateRow row = grid.row(bucket, 0);
      EntityNumbers.Edits edits =
          shows ? entity.ledger.editsByDay.get(dayOf(edges.get(bucket))) : null;
      if (edits != null) {
        row.shown = edits.shown;
      }
    }
    return Arrays.stream(grid.rows).filter(row -> row != null && (fill || !row.isEmpty())).toList();
  }

  private void cutIntoDays(int bucket, Instant start, Instant end) {
    for (long day = Math.max(firstDay, dayOf(start)); day <= dayOf(end); day++) {
      LocalDate date = LocalDate.ofEpochDay(day);
      long from = SnapTimes.shareBefore(start, date, zone);
      long until = SnapTimes.shareBefore(end, date, zone);
      if (from < until) {
        while (stretchesByDay.size() <= day - firstDay) {
          stretchesByDay.add(new ArrayList<>());
        }
        stretchesByDay.get((int) (day - firstDay)).add(new Stretch(bucket, from, until));
      }
    }
  }

  private void add(Grid grid, Entity ad, long day) {
    var numbers = new AdDay(ad, day, market, attribution);
    List<Stretch> stretches = stretchesByDay.get((int) (day - firstDay));
    int[][] targets =
        dimension.isNone()
            ? new int[][] {{0}}
            : Arrays.stream(dimension.reachedBy(ad, market, numbers.withdrawn()))
                .mapToObj(value -> dimension.rowsShowing(value, day))
                .toArray(int[][]::new);
    for (int index = 0; index < metrics.size(); index++) {
      SimMetric metric = metrics.get(index);
      grid.add(2 * index, numbers.amount(metric.top()), stretches, targets);
      if (metric.formula() != SimMetric.Formula.SUM) {
        grid.add(2 * index + 1, numbers.amount(metric.bottom()), stretches, targets);
      }
    }
  }

  private long dayOf(Instant time) {
    return LocalDate.ofInstant(time, zone).toEpochDay();
  }

  /** One entity's rows while they are added up. An idle entity allocates none. */
  private final class Grid {
    private AggregateRow[] rows = new AggregateRow[0];

    AggregateRow row(int bucket, int dimensionValue) {
      int width = dimension.values().size();
      if (rows.length == 0) {
        rows = new AggregateRow[buckets() * width];
      }
      int index = bucket * width + dimensionValue;
      if (rows[index] == null) {
        rows[index] = new AggregateRow(bucket, dimensionValue);
      }
      return rows[index];
    }

    /** Cuts an amount by time, then among the targets, of which the first get the most. */
    void add(int slot, AdDay.Amount amount, List<Stretch> stretches, int[][] targets) {
      if (amount.units() == 0) {
        return;
      }
      long count = targets.length;
      for (Stretch stretch : stretches) {
        long first = amount.unitsBefore(stretch.from());
        long units = amount.unitsBefore(stretch.until()) - first;
        long before = amount.valueOfFirst(first);
        for (int i = 0; i < count && units != 0; i++) {
          long left = count - i - 1;
          long share =
              left == 0 ? WHOLE : WHOLE - WHOLE * left * (left + 1) / (count * (count + 1));
          long upTo = amount.valueOfFirst(first + SeededRandom.of(units, share, amount.dither()));
          for (int target : targets[i]) {
            row(stretch.bucket(), target).sums[slot] += upTo - before;
          }
          before = upTo;
        }
      }
    }
  }
}
