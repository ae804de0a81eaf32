package snapchatads.tap.read.stats;

import java.sql.SQLWarning;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.DaySet;
import snapchatads.config.Settings;
import snapchatads.confirm.RefusedMetricWarning;
import snapchatads.confirm.SpendDifference;
import snapchatads.confirm.SpendWarning;
import snapchatads.destination.SliceWriter;
import snapchatads.row.StreamColumn;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.AccountDay;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.ReadContext;

/** Reads one window of a stats stream into a slice, and decides which of its days may lose rows. */
final class WindowRead {
  private final ReadContext context;
  private final StatsStream stream;
  private final SourceTable table;
  private final DayRange window;
  private final Silence silence;
  private final List<Select> queries;
  private final WindowGrid grid;
  private final UnrecordedRows unrecorded;
  private final int spendPlace;
  private final int finalPlace;

  /** Has every day with a row of numbers. */
  private final Map<LocalDate, Long> spend = new HashMap<>();

  private final NavigableSet<LocalDate> open = new TreeSet<>();
  private final Map<LocalDate, SpendDifference> differences = new TreeMap<>();
  private boolean lacksMetric;

  WindowRead(StatsStream stream, DayRange window, Silence silence, UnrecordedRows unrecorded) {
    this.context = stream.context();
    this.stream = stream;
    this.table = context.stream().table();
    this.window = window;
    this.silence = silence;
    this.unrecorded = unrecorded;
    // These two are needed even where they are not to be sent.
    List<StreamColumn> columns = new ArrayList<>(context.stream().columns());
    spendPlace = include(columns, table.field("spend"));
    finalPlace = include(columns, table.field("is_final"));
    queries = stream.queries(columns, window);
    grid = new WindowGrid(stream, columns, window, unrecorded);
  }

  private static int include(List<StreamColumn> columns, Optional<StreamColumn> wanted) {
    wanted.filter(column -> !columns.contains(column)).ifPresent(columns::add);
    return wanted.map(columns::indexOf).orElse(-1);
  }

  WindowResult run() {
    try (SliceWriter writer = context.begin(grid)) {
      queries.forEach(query -> context.copy(query, writer, this::note).forEach(this::note));
      WindowResult result = judge();
      DaySet confirmed = DaySet.of(window).without(result.unconfirmed());
      context.finish(writer, confirmed.runs(window.zone()).stream().map(grid::span).toList());
      return result;
    }
  }

  /** Says whether the row is to be written. */
  private boolean note(@Nullable Object[] row) {
    long micros =
        spendPlace >= 0 && row[spendPlace] instanceof Number number ? number.longValue() : 0;
    boolean empty =
        micros == 0
            && Arrays.stream(row)
                .noneMatch(value -> value instanceof Number number && number.doubleValue() != 0);
    if (empty && silence.holds(window)) {
      return false;
    }
    LocalDate date = grid.dateOf(row);
    if (!empty) {
      spend.merge(date, micros, Math::addExact);
    }
    if (finalPlace >= 0 && Boolean.FALSE.equals(row[finalPlace])) {
      open.add(date);
    }
    unrecorded.note(grid, row);
    return true;
  }

  private void note(SQLWarning warning) {
    String message = String.valueOf(warning.getMessage());
    if (warning instanceof SpendWarning doubts) {
      for (SpendDifference day : doubts.differences()) {
        differences.put(day.date(), day);
        // Snap can be late in finalizing, and a missing row cannot say so. A partial stream may
        // differ for good, and its days must not stay due for that.
        if (!day.isFinal() && table.isSeries() && !table.habits().partial()) {
          open.add(day.date());
        }
      }
    } else if (warning instanceof RefusedMetricWarning) {
      lacksMetric = true;
      context.log().fail(context.stream().id(), null, message);
    } else {
      context.warn(message);
    }
  }

  private WindowResult judge() {
    DaySet all = DaySet.of(window);
    DaySet withRows = daysOf(spend.keySet().stream());
    DaySet withSpend =
        daysOf(
            spend.keySet().stream()
                .filter(day -> spendPlace < 0 || spend.getOrDefault(day, 0L) != 0));
    if (table.isSeries() && spendPlace >= 0 && !context.isSample()) {
      compareHere(silence.hadSpend().within(all).without(withRows).widened(stream.granularity()));
    }
    DaySet notFinal = open.isEmpty() ? DaySet.NONE : DaySet.between(open.first(), window.last());
    DaySet expected = table.isSeries() ? silence.hadSpend().within(all) : all;
    boolean anyRowStands =
        !(table.isSeries() ? withRows.within(expected).without(notFinal) : withSpend).isEmpty();
    boolean silent = !anyRowStands && !queries.isEmpty() && silence.holds(window);
    double tolerance = context.config().get(Settings.SPEND_TOLERANCE);
    List<SpendDifference> beyond =
        differences.values().stream().filter(day -> !day.isWithin(tolerance)).toList();
    DaySet differing = daysOf(beyond.stream().map(SpendDifference::date));
    // Without a query, as for an account in which the driver lists nothing, nothing is known.
    boolean noDayConfirmed =
        silent || queries.isEmpty() || (!table.isSeries() && !beyond.isEmpty());
    // A reply that is wrong on one day is not trusted on those that have no spend to check.
    boolean wrong = silent || beyond.stream().anyMatch(SpendDifference::isFinal);
    DaySet young = differing.without(stream.oldDays()).widened(stream.granularity()).within(all);
    return new WindowResult(
        spend.values().stream().reduce(0L, Math::addExact),
        spendDaysAmong(withSpend),
        withRows.and(daysOf(differences.keySet().stream())).without(notFinal).without(young),
        List.copyOf(differences.values()),
        noDayConfirmed ? all : differing,
        wrong ? all : notFinal.and(young),
        silent && !expected.isEmpty(),
        lacksMetric);
  }

  /** The days that rows of these dates cover. */
  private DaySet daysOf(Stream<LocalDate> dates) {
    DaySet days = DaySet.of(dates);
    return stream.granularity().isPeriod() && !days.isEmpty() ? DaySet.of(window) : days;
  }

  /** A period's row does not say on which days it spent, which {@link Silence} counts. */
  private DaySet spendDaysAmong(DaySet days) {
    return stream.granularity().isPeriod() && !days.isEmpty()
        ? DaySet.of(
            stream.days(window).stream().filter(day -> day.spend() != 0).map(AccountDay::date))
        : days;
  }

  /**
   * What the driver cannot have compared: all days if it does not check, and else a dimension's day
   * that had rows and has none now. Either may differ for a good reason: such a driver lists no
   * deleted entity, and Snap has no dimensions for small numbers.
   */
  private void compareHere(DaySet emptied) {
    boolean everyDay = !context.source().dialect().checksSpend();
    if (everyDay || (!table.dimension().isEmpty() && !emptied.isEmpty())) {
      for (AccountDay day : stream.daysOrPeriod(window)) {
        long own = spend.getOrDefault(day.date(), 0L);
        if (own != day.spend() && (everyDay || emptied.contains(day.date()))) {
          differences.putIfAbsent(
              day.date(), new SpendDifference(day.date(), day.spend(), own, false));
          if (everyDay && own == 0) {
            open.add(day.date());
          }
        }
      }
    }
  }
}
