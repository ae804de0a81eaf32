package snapchatads.tap.read.stats;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.config.StatsRange;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.read.StreamReader;
import snapchatads.tap.result.DailySpend;

/** A stats stream for one account: the windows to read, and the bookmark that they earn. */
final class StatsReader implements StreamReader {
  /** Snap finalizes a day 48 hours after its end. */
  private static final int LEAST_LOOKBACK_DAYS = 3;

  /** Counts as a column, so that turning {@code omit_empty} off brings the rows left out. */
  private static final String EMPTY_ROWS = "(empty rows)";

  private final ReadContext context;
  private final StatsStream stream;
  private final List<String> columns;
  private final StatsBookmark before;
  private final WindowCoverage coverage;
  private final List<DayRange> windows;
  private final DailySpend spend = new DailySpend();
  private @Nullable DayRange touched;
  private boolean changed;

  StatsReader(ReadContext context, StatsStream stream) {
    this.context = context;
    this.stream = stream;
    Config config = context.source().config();
    ZoneId zone = context.parent().zone();
    Instant now = context.source().now();
    columns = new ArrayList<>(context.stream().columnNames());
    if (!config.get(Settings.OMIT_EMPTY)) {
      columns.add(EMPTY_ROWS);
    }
    DayRange possible = StatsRange.possible(zone, now);
    JsonNode json = context.bookmark();
    before =
        StatsBookmark.parse(json, zone, context.stream().id(), context.parent().id())
            .under(
                stream.definition(),
                context.state().columns(json).containsAll(columns),
                possible.last());
    touched = before.touched();
    DayRange wanted = StatsRange.configured(config, zone, context.parent().createdAt(), now);
    int lookbackDays = Math.max(LEAST_LOOKBACK_DAYS, config.get(Settings.LOOKBACK_DAYS));
    coverage =
        new WindowCoverage(
            wanted, stream.granularity(), before.read(), before.firstOpenDay(), lookbackDays);
    windows =
        switch (stream.granularity()) {
          case HOUR, DAY -> coverage.windows();
          case TOTAL -> wanted.isEmpty() ? List.of() : List.of(wanted);
          case LIFETIME -> List.of(possible);
        };
  }

  @Override
  public List<Runnable> slices() {
    return windows.stream().<Runnable>map(window -> () -> read(window)).toList();
  }

  private void read(DayRange window) {
    try {
      finished(window, new WindowRead(context, stream, window, before::isOutdated).run());
    } finally {
      if (context.rows().get() > 0) {
        touch(window);
      }
    }
  }

  private synchronized void finished(DayRange window, DailySpend read) {
    touch(window);
    if (stream.granularity().isSeries()) {
      spend.addComplete(window, read);
      coverage.finished(window, read.firstOpenDay());
    }
  }

  private synchronized void touch(DayRange window) {
    changed = true;
    if (stream.granularity().isSeries()) {
      touched = window.span(touched);
    }
  }

  @Override
  public void complete() {
    SourceTable table = context.stream().table();
    if (!context.isSample()
        && table.isSeries()
        && table.dimension().isEmpty()
        && table.field("spend").isPresent()) {
      context.log().spend().add(context.parent(), context.stream().id(), spend);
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
              before.mixed());
      context.state().put(context.stream().id(), context.parent().id(), bookmark.toJson(), columns);
      LocalDate firstKept = coverage.firstInLedger();
      if (firstKept != null) {
        ZoneId zone = context.parent().zone();
        context
            .destination()
            .expectAgain(
                context.stream().schema(),
                context.parent().id(),
                bucket ->
                    !WindowGrid.dayOf(bucket, stream.granularity(), zone).isBefore(firstKept));
      }
    }
  }
}
