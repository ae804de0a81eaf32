package snapchatads.tap.read.stats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.DaySet;
import snapchatads.calendar.Granularity;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.confirm.RefusedMetricWarning;
import snapchatads.destination.Labels;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.read.StreamReader;

/** A stats stream for one account: the windows to read, and the bookmark that they earn. */
final class StatsReader implements StreamReader {
  /** Snap finalizes a day 48 hours after its end. */
  static final int LEAST_LOOKBACK_DAYS = 3;

  /** Counts as a column, so that turning {@code omit_empty} off brings the rows left out. */
  private static final String EMPTY_ROWS = "(empty rows)";

  private static final String NO_ROWS = "no_rows";

  private final ReadContext context;
  private final StatsStream stream;
  private final boolean backfill;
  private final List<String> columns;
  private final StatsBookmark before;
  private final StatsBookmark bookmark;
  private final boolean startedWithoutRows;
  private final DayRange wanted;
  private final DaySet due;
  private final Silence silence;
  private final SpendFindings findings;
  private final LeftBehind leftBehind;
  private @Nullable Boolean metricsServed;
  private volatile @Nullable Labels labels;
  private boolean changed;

  StatsReader(StatsStream stream, ByWindow.DaysToRead days) {
    this.context = stream.context();
    this.stream = stream;
    this.backfill = days == ByWindow.DaysToRead.BACKFILL;
    Config config = context.config();

    columns = new ArrayList<>(context.stream().columnNames());
    if (!config.get(Settings.OMIT_EMPTY)) {
      columns.add(EMPTY_ROWS);
    }
    DayRange possible = stream.possible();
    before = storedBookmark(possible);
    bookmark = storedBookmark(possible);
    startedWithoutRows = before.known().isEmpty() || context.bookmark().path(NO_ROWS).asBoolean();
    leftBehind = new LeftBehind(context, stream);
    if (!startedWithoutRows) {
      leftBehind.guardRowsOfFormerReport();
    }
    wanted = stream.wanted();
    due =
        days == ByWindow.DaysToRead.DUE
            ? inWholeRows(before.due(DaySet.of(wanted)))
            : DaySet.of(wanted);
    DaySet hadSpend =
        stream.granularity().isSeries()
            ? before.spent().within(due.and(inWholeRows(before.unfilled())))
            : before.spent();
    silence = new Silence(stream, backfill ? DaySet.NONE : hadSpend);
    findings = new SpendFindings(stream, silence.hadSpend());
    // Rows of other settings must not stand under the old bookmark if this run is killed.
    changed =
        !before.known().isEmpty()
            && !(before.outdated().isEmpty()
                && context.state().columns(context.bookmark()).equals(Set.copyOf(columns)));
  }

  /** A week or month is read whole if any of its days is to be read. */
  private DaySet inWholeRows(DaySet days) {
    return days.widened(stream.granularity()).within(DaySet.of(wanted));
  }

  private StatsBookmark storedBookmark(DayRange possible) {
    JsonNode json = context.bookmark();
    int lookbackDays =
        Math.max(
            LEAST_LOOKBACK_DAYS + stream.daysOfLateConversions(),
            context.config().get(Settings.LOOKBACK_DAYS));
    try {
      boolean hadEmptyRows = context.hasSent(List.of(EMPTY_ROWS));
      // Where rows can be deleted, the empty ones go once they are no longer wanted.
      boolean dropsEmptyRows =
          context.destination().changesRows() && hadEmptyRows && !columns.contains(EMPTY_ROWS);
      boolean sameRows = context.hasSent(columns) && !dropsEmptyRows;
      StatsBookmark stored =
          new StatsBookmark(json, stream.definition(), sameRows, possible, lookbackDays);
      // There only the ledger says which days had numbers, unless it has the empty rows too.
      if (StatsBookmark.isOfFormat1(json) && !hadEmptyRows) {
        LongStream buckets =
            context.destination().bucketsHeld(context.stream().schema(), context.parent().id());
        stored.setSpent(DaySet.of(buckets.mapToObj(this::dayOf).filter(possible::contains)));
      }
      return stored;
    } catch (DateTimeException e) {
      throw context.damagedBookmark();
    }
  }

  private LocalDate dayOf(long bucket) {
    return stream.granularity().isSeries()
        ? WindowGrid.dayOf(bucket, stream.granularity(), context.parent().zone())
        : stream.today();
  }

  @Override
  public List<Runnable> slices() {
    Granularity granularity = stream.granularity();
    if (!granularity.isSeries()) {
      return wanted.isEmpty()
          ? List.of()
          : List.of(backfill ? this::acceptSilence : () -> read(wanted));
    }
    List<Runnable> slices = new ArrayList<>();
    DaySet unfilled = inWholeRows(before.unfilled());
    for (DayRange window : due.and(unfilled).windows(granularity, wanted.zone())) {
      boolean isDue = window.dates().anyMatch(due::contains);
      slices.add(
          () -> {
            if (isDue || areMetricsServed()) {
              read(window);
            }
          });
    }
    return slices;
  }

  @Override
  public boolean hasOnlyDaysReadBefore() {
    return !backfill
        && stream.granularity().isSeries()
        && !wanted.isEmpty()
        && context.config().find(Settings.END_DATE).filter(end -> !end.isRelative()).isPresent()
        && DaySet.of(wanted).without(before.settled()).isEmpty()
        && !DaySet.of(wanted).without(due).isEmpty();
  }

  /** Old days are not read again for a column that would stay null. */
  private boolean areMetricsServed() {
    synchronized (silence) {
      if (metricsServed == null) {
        DayRange latest = wanted.from(stream.granularity().firstDay(wanted.last()));
        metricsServed =
            stream.queries(context.stream().columns(), latest).stream()
                .flatMap(query -> context.source().database().read(query, 0, row -> true).stream())
                .noneMatch(RefusedMetricWarning.class::isInstance);
      }
      return metricsServed;
    }
  }

  private void read(DayRange window) {
    UnrecordedRows unrecorded =
        new UnrecordedRows(context, stream, window, before, backfill, new HashSet<>());
    WindowResult result;
    try {
      result = new WindowRead(stream, window, silence, unrecorded).run();
    } catch (RuntimeException | Error e) {
      if (context.rows().get() > 0) {
        touch(window);
      }
      throw e;
    }
    finished(window, result);
    if (labels == null && context.destination().changesRows() && !hasNoRows()) {
      labels = stream.labels();
    }
  }

  /** An account that has never given a row has none to rename, and so needs no list of names. */
  private boolean hasNoRows() {
    return startedWithoutRows && context.rows().get() == 0;
  }

  /** A back-fill leaves the bookmark's days as they are. */
  private synchronized void touch(DayRange window) {
    if (!backfill) {
      bookmark.touch(window);
    }
    changed = !bookmark.known().isEmpty();
  }

  private synchronized void finished(DayRange window, WindowResult result) {
    touch(window);
    findings.add(window, result);
    if (stream.granularity().isSeries()) {
      // A back-fill of old days matters to later runs only if it found them wrong, or all empty.
      boolean uneventful =
          backfill
              && result.unconfirmed().isEmpty()
              && !result.withSpend().isEmpty()
              && !result.lacksMetric();
      bookmark.record(
          DaySet.of(window).without(uneventful ? bookmark.past() : DaySet.NONE), result);
    } else {
      bookmark.recordTotals(result);
    }
  }

  /** A back-fill reads no totals, but lets the next run believe that they are gone. */
  private synchronized void acceptSilence() {
    if (!before.known().without(before.settled()).isEmpty()) {
      bookmark.setSpent(DaySet.NONE);
      changed = true;
    }
  }

  @Override
  public void end() {
    if (!context.isSample()) {
      findings.report();
      if (!backfill && stream.granularity().isSeries()) {
        leftBehind.warnOfSkippedDays(before);
        if (!hasNoRows()) {
          leftBehind.warnOfOutdatedDays(bookmark);
        }
      }
    }
    Labels names = labels;
    if (names != null && !names.valuesById().isEmpty()) {
      context.destination().relabel(context.stream().schema(), context.parent().id(), names);
    }
  }

  @Override
  public synchronized void save() {
    if (changed) {
      changed = false;
      ObjectNode json = bookmark.toJson();
      if (context.destination().changesRows() && hasNoRows()) {
        json.put(NO_ROWS, true);
      }
      context.saveBookmark(json, columns);
      if (stream.granularity().isSeries()) {
        // Days outside the bookmark may be under way, but for those of a back-fill before it.
        DaySet past = bookmark.past().and(backfill ? bookmark.before(due) : DaySet.NONE);
        DaySet ofLiveRows = bookmark.known().without(past).widened(stream.granularity());
        context
            .destination()
            .expectAgain(
                context.stream().schema(),
                context.parent().id(),
                bucketsOutside(past.without(ofLiveRows), stream.granularity(), wanted.zone()));
      }
    }
  }

  /** Static, because the destination keeps the result long after this reader has ended. */
  private static LongPredicate bucketsOutside(DaySet days, Granularity granularity, ZoneId zone) {
    return bucket -> !days.contains(WindowGrid.dayOf(bucket, granularity, zone));
  }
}
