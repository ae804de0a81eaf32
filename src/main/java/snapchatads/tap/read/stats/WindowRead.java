package snapchatads.tap.read.stats;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import snapchatads.calendar.DayRange;
import snapchatads.destination.RowKey;
import snapchatads.destination.SliceWriter;
import snapchatads.destination.TimeSpan;
import snapchatads.row.StreamColumn;
import snapchatads.source.Source;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.result.DailySpend;

/** Reads one window of a stats stream into a slice, noting what its rows spent. */
final class WindowRead {
  private final ReadContext context;
  private final StatsStream stream;
  private final DayRange window;
  private final Predicate<LocalDate> outdated;
  private final List<Select> queries;
  private final WindowGrid grid;
  private final int spendPlace;
  private final int finalPlace;

  /**
   * @param outdated the days of which the destination may hold rows of other attribution settings
   */
  WindowRead(
      ReadContext context, StatsStream stream, DayRange window, Predicate<LocalDate> outdated) {
    this.context = context;
    this.stream = stream;
    this.window = window;
    this.outdated = outdated;
    Source source = context.source();
    SourceTable table = context.stream().table();
    // These two are needed even where they are not to be sent.
    List<StreamColumn> columns = new ArrayList<>(context.stream().columns());
    spendPlace = include(columns, table.field("spend"));
    finalPlace = include(columns, table.field("is_final"));
    grid = new WindowGrid(context, stream, columns, window, this::findOutdated);
    Select all = Select.of(table, columns, context.parent());
    queries =
        table.isSeries()
            ? source.dialect().during(source.database(), table, all, window)
            : List.of(all);
  }

  private static int include(List<StreamColumn> columns, Optional<StreamColumn> wanted) {
    wanted.filter(column -> !columns.contains(column)).ifPresent(columns::add);
    return wanted.map(columns::indexOf).orElse(-1);
  }

  DailySpend run() {
    DailySpend spend = new DailySpend();
    try (SliceWriter writer = context.begin(grid)) {
      for (Select query : queries) {
        context
            .copy(
                query,
                writer,
                row -> {
                  spend.add(
                      grid.dateOf(row),
                      spendPlace >= 0 && row[spendPlace] instanceof Long micros ? micros : 0,
                      finalPlace < 0 || !Boolean.FALSE.equals(row[finalPlace]));
                  return true;
                })
            .forEach(warning -> context.warn(String.valueOf(warning.getMessage())));
      }
      context.finish(
          writer, List.of(stream.granularity().isSeries() ? grid.span(window) : TimeSpan.ALL));
    }
    return spend;
  }

  /** Days on which an entity has only conversions that the present settings do not count. */
  private void findOutdated(Consumer<RowKey> keys) {
    if (window.dates().noneMatch(outdated)) {
      return;
    }
    // With no metric named, all count: the old rows may have had some that are not selected now.
    Source source = context.source();
    List<StreamColumn> columns = context.stream().table().keys();
    WindowGrid found = new WindowGrid(context, stream, columns, window, none -> {});
    for (Select query : queries) {
      source
          .dialect()
          .underWidestAttribution(query.selecting(columns))
          .ifPresent(
              widest ->
                  source
                      .database()
                      .read(
                          widest,
                          0,
                          row -> {
                            if (outdated.test(found.dateOf(row))) {
                              keys.accept(found.keyOf(row));
                            }
                            return true;
                          }));
    }
  }
}
