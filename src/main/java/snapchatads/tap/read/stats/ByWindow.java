package snapchatads.tap.read.stats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.row.StreamColumn;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.read.Replication;
import snapchatads.tap.read.StreamReader;

/** Reads stats: days and hours window by window, and totals as one window. */
public record ByWindow(SourceTable.Stats stats, DaysToRead days) implements Replication {
  /** Which of the days between the start and end dates a run reads. */
  public enum DaysToRead {
    /** New ones, the look-back, and those that are open or not confirmed. */
    DUE,
    ALL,
    /** All, believing even an account that has fallen silent, and moving no bookmark. */
    BACKFILL
  }

  @Override
  public Optional<Replication> forBackfill() {
    return Optional.of(new ByWindow(stats, DaysToRead.BACKFILL));
  }

  @Override
  public @Nullable StreamColumn bookmarkColumn() {
    return stats.start();
  }

  @Override
  public void describe(ObjectNode metadata) {
    Replication.super.describe(metadata);
    if (stats.start() == null) {
      metadata.put("forced-replication-method", "FULL_TABLE");
    }
  }

  @Override
  public StreamReader newReader(ReadContext context) {
    return new StatsReader(new StatsStream(context, stats), days);
  }

  @Override
  public boolean expectsRows() {
    return true;
  }

  @Override
  public boolean needsLists() {
    return true;
  }

  @Override
  public boolean wasRead(JsonNode bookmark) {
    return bookmark.has("attribution");
  }
}
