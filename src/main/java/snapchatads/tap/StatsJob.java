package snapchatads.tap;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.Days;
import snapchatads.config.Attribution;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.config.StatsRange;
import snapchatads.singer.State;

/** A stats stream for one account: the windows to read, and the bookmark that they earn. */
final class StatsJob implements Job {
  /** Snap finalizes a day 48 hours after its end. */
  private static final int LEAST_LOOKBACK_DAYS = 3;

  /** The ledger reaches at least this far back, so that the look-back can be raised to it. */
  private static final int LEAST_LEDGER_DAYS = 35;

  /** Counts as a column, so that turning {@code omit_empty} off brings the rows left out. */
  private static final String EMPTY_ROWS = "(empty rows)";

  private final Source source;
  private final State state;
  private final SelectedStream stream;
  private final SourceTable.Stats stats;
  private final Parent account;
  private final Days wanted;
  private final int lookbackDays;
  private final String attribution;
  private final List<String> columns;
  private final @Nullable Days outdated;
  private final Coverage coverage;
  private final Ledger ledger;
  private final DailySpend spend = new DailySpend();
  private boolean changed;

  StatsJob(
      Source source, State state, SelectedStream stream, SourceTable.Stats stats, Parent account)
      throws SQLException {
    this.source = source;
    this.state = state;
    this.stream = stream;
    this.stats = stats;
    this.account = account;
    Config config = source.config();
    wanted = StatsRange.configured(config, account.zone(), account.createdAt(), source.now());
    lookbackDays = Math.max(LEAST_LOOKBACK_DAYS, config.get(Settings.LOOKBACK_DAYS));
    attribution = attribution(config, stream);
    columns = new ArrayList<>(stream.columns());
    if (!config.get(Settings.OMIT_EMPTY)) {
      columns.add(EMPTY_ROWS);
    }
    String shape =
        stats.granularity() + " " + stream.table().dimension().stream().map(Field::name).toList();
    JsonNode json = state.bookmark(stream.id(), account.id());
    StatsBookmark before = StatsBookmark.parse(json, wanted.zone(), stream.id(), account.id());
    boolean sameAttribution = before.attribution().equals(attribution);
    boolean holds = sameAttribution && state.columns(json).containsAll(columns);
    outdated = sameAttribution ? before.outdated() : span(before.outdated(), before.read());
    coverage =
        new Coverage(wanted, holds ? before.read() : null, before.firstOpenDay(), lookbackDays);
    ledger = new Ledger(shape);
    try {
      ledger.unpack(before.sent());
    } catch (IOException e) {
      throw StatsBookmark.damaged(stream.id(), account.id());
    }
  }

  /** All that decides which numbers a report's rows hold. */
  private static String attribution(Config config, SelectedStream stream) {
    return config.get(Settings.REPORTS).stream()
        .filter(report -> report.name().equals(stream.id()))
        .map(
            report ->
                String.join(
                    " ",
                    describe(report.attribution(config.attribution())),
                    report.level(),
                    report.granularity().name()))
        .findFirst()
        .orElse(describe(config.attribution()));
  }

  private static String describe(Attribution each) {
    return String.join(" ", each.swipeUpWindow(), each.viewWindow(), each.actionReportTime());
  }

  private static @Nullable Days span(@Nullable Days one, @Nullable Days other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    return new Days(
        one.first().isBefore(other.first()) ? one.first() : other.first(),
        one.last().isAfter(other.last()) ? one.last() : other.last(),
        one.zone());
  }

  DailySpend spend() {
    return spend;
  }

  @Override
  public List<Slice> slices() {
    List<Days> windows =
        stats.granularity().isSeries() ? coverage.windows(stats.granularity()) : List.of(wanted);
    return windows.stream().<Slice>map(window -> output -> read(window, output)).toList();
  }

  private void read(Days window, SliceOutput output) throws SQLException, IOException {
    StatsSlice slice = new StatsSlice(source, output, stats, account, window);
    boolean complete = false;
    try {
      slice.sendRows();
      if (source.config().get(Settings.RECORD_LIMIT) == 0) {
        RowSet missing = missingFrom(slice.sent());
        if (outdated != null && !window.from(outdated.first()).through(outdated.last()).isEmpty()) {
          slice.findOutdated(missing);
        }
        slice.sendZeros(missing);
        complete = true;
      }
    } finally {
      ended(window, slice, complete);
    }
  }

  private synchronized RowSet missingFrom(RowSet sent) {
    return ledger.missingFrom(sent);
  }

  private synchronized void ended(Days window, StatsSlice slice, boolean complete) {
    changed |= complete || !slice.sent().byEntity().isEmpty();
    if (!complete) {
      // The target has these rows even so, and Snap may withdraw them before the next run.
      ledger.add(slice.sent());
      return;
    }
    ledger.replaceWith(slice.sent());
    if (stats.granularity().isSeries()) {
      spend.addComplete(window, slice.spend());
      coverage.done(window, slice.spend().open().ceiling(LocalDate.MIN));
      Days read = coverage.read();
      if (read != null) {
        LocalDate due = coverage.firstDue(read, Math.max(LEAST_LEDGER_DAYS, lookbackDays));
        Days kept = new Days(due, read.last(), read.zone());
        ledger.forget(Long.MIN_VALUE, StatsKeys.firstBucket(stats.granularity(), kept));
      }
    }
  }

  @Override
  public synchronized void save() {
    if (changed) {
      changed = false;
      Days read = coverage.read();
      boolean renewed =
          outdated == null
              || (read != null
                  && outdated.from(read.first()).through(read.last()).equals(outdated));
      StatsBookmark bookmark =
          new StatsBookmark(
              read, coverage.firstOpenDay(), attribution, renewed ? null : outdated, ledger.pack());
      state.put(stream.id(), account.id(), bookmark.toJson(), columns);
    }
  }
}
