package snapchatads.tap.read.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.config.StatsRange;
import snapchatads.json.Json;
import snapchatads.row.StreamColumn;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.read.Replication;
import snapchatads.tap.read.StreamReader;

/**
 * Reads all that the source still keeps, which only adds to what earlier runs have read. The
 * bookmark serves to tell the user of days that no run has seen.
 */
public record ExpiringHistory(SourceTable table) implements Replication {
  private static final String READ_UNTIL = "read_until";
  private static final String HAD_ROWS = "had_rows";

  @Override
  public StreamColumn bookmarkColumn() {
    return table.field("date").orElseThrow();
  }

  @Override
  public StreamReader newReader(ReadContext context) {
    return new KeptDaysReader(context);
  }

  private final class KeptDaysReader extends TableReader {
    private final DayRange kept;
    private final DayRange days;
    private final boolean hadRows;
    private final @Nullable Instant readUntil;

    KeptDaysReader(ReadContext context) {
      super(context);
      Instant now = context.source().now();
      kept = StatsRange.kept(table.habits().keptDays(), context.parent().zone(), now);
      days = StatsRange.within(context.config(), kept, now);
      JsonNode bookmark = context.bookmark();
      hadRows = bookmark.path(HAD_ROWS).asBoolean();
      try {
        readUntil =
            bookmark.hasNonNull(READ_UNTIL)
                ? Instant.parse(bookmark.path(READ_UNTIL).asText())
                : null;
      } catch (DateTimeException e) {
        throw context.damagedBookmark();
      }
    }

    @Override
    public void end() {
      if (readUntil == null || days.isEmpty() || !readUntil.isBefore(days.start())) {
        return;
      }
      int keptDays = table.habits().keptDays();
      context.warn(
          "%s of %s..%s may be missing for %s: no run has read those days in full. %s"
              .formatted(
                  table.stream(),
                  LocalDate.ofInstant(readUntil, days.zone()),
                  days.first().minusDays(1),
                  context.parent(),
                  readUntil.isBefore(kept.start())
                      ? "Snap keeps them for %d days, so run at least every %d."
                          .formatted(keptDays, keptDays - 2)
                      : "Snap still has them, so run once with an earlier start_date."));
    }

    @Override
    void saveBookmark() {
      boolean hasRows = context.rows().get() > 0;
      // That all rows are gone is believed only of a second run.
      boolean earned = !days.isEmpty() && (hasRows || !hadRows);
      Instant end = Collections.min(List.of(days.end(), context.source().now()));
      Instant until = earned && (readUntil == null || end.isAfter(readUntil)) ? end : readUntil;
      ObjectNode bookmark = Json.object().put(HAD_ROWS, hasRows);
      if (until != null) {
        bookmark.put(READ_UNTIL, until.truncatedTo(ChronoUnit.SECONDS).toString());
      }
      context.saveBookmark(bookmark, List.of());
    }
  }
}
