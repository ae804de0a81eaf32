package snapchatads.tap.read.stats;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.config.StatsRange;
import snapchatads.config.value.Attribution;
import snapchatads.config.value.ReportSpec;
import snapchatads.singer.State;
import snapchatads.source.Source;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.read.SelectedStream;
import snapchatads.tap.read.SliceOutput;
import snapchatads.tap.read.StreamReader;

/** A stats stream for one account: the windows to read, and the bookmark that they earn. */
public final class StatsReader implements StreamReader {
  /** Snap finalizes a day 48 hours after its end. */
  private static final int LEAST_LOOKBACK_DAYS = 3;

  /** Counts as a column, so that turning {@code omit_empty} off brings the rows left out. */
  private static final String EMPTY_ROWS = "(empty rows)";

  private final Source source;
  private final State state;
  private final SelectedStream stream;
  private final SourceTable.Stats stats;
  private final StreamParent account;
  private final List<String> columns;
  private final StatsBookmark before;
  private final WindowCoverage coverage;
  private final List<DayRange> windows;
  private final SentRows ledger;
  private final DailySpend spend = new DailySpend();
  private @Nullable DayRange touched;
  private boolean changed;

  public StatsReader(
      Source source,
      State state,
      SelectedStream stream,
      SourceTable.Stats stats,
      StreamParent account)
      throws SQLException {
    this.source = source;
    this.state = state;
    this.stream = stream;
    this.stats = stats;
    this.account = account;
    Config config = source.config();
    ZoneId zone = account.zone();
    columns = new ArrayList<>(stream.columns());
    if (!config.get(Settings.OMIT_EMPTY)) {
      columns.add(EMPTY_ROWS);
    }
    DayRange possible = StatsRange.possible(zone, source.now());
    JsonNode json = state.bookmark(stream.id(), account.id());
    before =
        StatsBookmark.parse(json, zone, stream.id(), account.id())
            .under(attribution(), state.columns(json).containsAll(columns), possible.last());
    touched = before.touched();
    ledger = unpack(before.sent());

    DayRange wanted = StatsRange.configured(config, zone, account.createdAt(), source.now());
    int lookbackDays = Math.max(LEAST_LOOKBACK_DAYS, config.get(Settings.LOOKBACK_DAYS));
    coverage =
        new WindowCoverage(
            wanted, stats.granularity(), before.read(), before.firstOpenDay(), lookbackDays);
    windows =
        switch (stats.granularity()) {
          case HOUR, DAY -> coverage.windows();
          case TOTAL -> wanted.isEmpty() ? List.of() : List.of(wanted);
          case LIFETIME -> List.of(possible);
        };
  }

  /** All that decides which numbers the stream's rows hold. */
  private String attribution() {
    Attribution usual = source.config().attribution();
    for (ReportSpec report : source.config().get(Settings.REPORTS)) {
      if (report.name().equals(stream.id())) {
        return String.join(" ", describe(report.attribution(usual)), report.level(), shape());
      }
    }
    return describe(usual);
  }

  private static String describe(Attribution each) {
    return String.join(" ", each.swipeUpWindow(), each.viewWindow(), each.actionReportTime());
  }

  /** What a row's key is made of, such as {@code DAY country}. */
  private String shape() {
    List<String> parts = new ArrayList<>(List.of(stats.granularity().name()));
    stream.table().dimension().forEach(field -> parts.add(field.name()));
    return String.join(" ", parts);
  }

  private SentRows unpack(String packed) {
    try {
      return new SentRows(shape(), packed);
    } catch (IOException e) {
      throw StatsBookmark.damaged(stream.id(), account.id());
    }
  }

  public DailySpend spend() {
    return spend;
  }

  @Override
  public List<Slice> slices() {
    return windows.stream().<Slice>map(window -> output -> read(window, output)).toList();
  }

  private void read(DayRange window, SliceOutput output) throws SQLException, IOException {
    StatsWindow slice = new StatsWindow(source, output, stats, account, window);
    if (source.config().get(Settings.RECORD_LIMIT) > 0) {
      // Rows that are missing from a sample have not been withdrawn.
      slice.sendRows();
      return;
    }
    try {
      slice.sendRows();
      RowKeyBitmap missing = missingFrom(slice.sent());
      if (window.dates().anyMatch(before::isOutdated)) {
        slice.findOutdated(before::isOutdated, missing);
      }
      slice.sendZeros(missing);
    } catch (SQLException | IOException | RuntimeException | Error e) {
      if (output.sent().get() > 0) {
        brokeOff(window, slice);
      }
      throw e;
    }
    finished(window, slice);
  }

  private synchronized RowKeyBitmap missingFrom(RowKeyBitmap sent) {
    return ledger.missingFrom(sent);
  }

  /** The target has the slice's rows even so, and Snap may withdraw them before the next run. */
  private synchronized void brokeOff(DayRange window, StatsWindow slice) {
    touch(window);
    ledger.add(slice.sent());
  }

  private synchronized void finished(DayRange window, StatsWindow slice) {
    touch(window);
    ledger.replaceWith(slice.sent());
    Granularity granularity = stats.granularity();
    if (granularity.isSeries()) {
      spend.addComplete(window, slice.spend());
      coverage.finished(window, slice.spend().firstOpenDay());
      LocalDate firstKept = coverage.firstInLedger();
      if (firstKept != null) {
        ledger.forgetBefore(StatsKeys.firstBucket(granularity, firstKept, window.zone()));
      }
    }
  }

  private void touch(DayRange window) {
    changed = true;
    if (stats.granularity().isSeries()) {
      touched = window.span(touched);
    }
  }

  @Override
  public synchronized void save() {
    if (changed) {
      changed = false;
      StatsBookmark bookmark =
          new StatsBookmark(
              coverage.read(),
              coverage.firstOpenDay(),
              before.attribution(),
              touched,
              before.mixed(),
              ledger.pack());
      state.put(stream.id(), account.id(), bookmark.toJson(), columns);
    }
  }
}
