package snapchatads.tap.read.stats;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.DaySet;
import snapchatads.destination.RowGrid;
import snapchatads.destination.RowKey;
import snapchatads.row.StreamColumn;
import snapchatads.source.Source;
import snapchatads.source.jdbc.Select;
import snapchatads.tap.read.ReadContext;

/**
 * Finds the rows of a window that a Singer target may hold although the ledger does not know them:
 * after a change of attribution, and in a back-fill.
 *
 * @param series each entity and dimension value that has come, with the bucket 0
 */
record UnrecordedRows(
    ReadContext context,
    StatsStream stream,
    DayRange window,
    StatsBookmark before,
    boolean backfill,
    Set<RowKey> series) {

  boolean isFirstDayHeld(LocalDate day) {
    return before.known().contains(day) && !before.known().contains(day.minusDays(1));
  }

  /** The days that may hold rows of another attribution, or of the former zone. */
  DaySet outdated() {
    return stream.granularity().isSeries() ? before.outdated() : DaySet.NONE;
  }

  /** The zone by whose days the window's old rows may be keyed. */
  @Nullable ZoneId formerZone() {
    return outdated().isEmpty() ? null : before.formerZone();
  }

  void note(RowGrid grid, @Nullable Object[] row) {
    if (backfill) {
      RowKey key = grid.keyOf(row);
      series.add(new RowKey(key.id(), key.dimension(), 0));
    }
  }

  void find(RowGrid grid, Consumer<RowKey> keys) {
    if (window.dates().anyMatch(outdated()::contains)) {
      findUnderWidestAttribution(keys);
    }
    if (backfill) {
      // Any entity may once have had any bucket. With a dimension, that would be too many.
      if (context.stream().table().dimension().isEmpty()) {
        stream.entities().keySet().forEach(id -> series.add(new RowKey(id, List.of(), 0)));
      }
      LongStream.range(grid.firstBucket(), grid.endBucket())
          .filter(bucket -> !grid.start(bucket).isAfter(context.source().now()))
          .forEach(
              bucket ->
                  series.forEach(
                      each -> keys.accept(new RowKey(each.id(), each.dimension(), bucket))));
    }
  }

  /** Days on which an entity has only conversions that the present settings do not count. */
  private void findUnderWidestAttribution(Consumer<RowKey> keys) {
    // With no metric named, all count: the old rows may have had some that are not selected now.
    Source source = context.source();
    List<StreamColumn> columns = context.stream().table().keys();
    WindowGrid found = new WindowGrid(stream, columns, window, this);
    Consumer<@Nullable Object[]> noteKey =
        row -> {
          if (outdated().contains(found.dateOf(row))) {
            keys.accept(found.keyOf(row));
          }
        };
    for (Select query : stream.queries(columns, window)) {
      Optional<Select> wider = source.dialect().underWidestAttribution(query);
      wider.ifPresent(widest -> source.database().forEach(widest, noteKey));
    }
  }
}
