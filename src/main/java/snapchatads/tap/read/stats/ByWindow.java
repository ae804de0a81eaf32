package snapchatads.tap.read.stats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import snapchatads.row.StreamColumn;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.read.Replication;
import snapchatads.tap.read.StreamReader;

/** Reads stats: days and hours window by window, and totals as one window. */
public record ByWindow(SourceTable.Stats stats) implements Replication {
  @Override
  public @Nullable StreamColumn bookmarkColumn() {
    return stats.start();
  }

  @Override
  public void describe(ObjectNode metadata) {
    ArrayNode keys = metadata.putArray("valid-replication-keys");
    if (stats.start() != null) {
      keys.add(stats.start().name());
    }
    metadata.put("forced-replication-method", stats.start() == null ? "FULL_TABLE" : "INCREMENTAL");
  }

  @Override
  public StreamReader newReader(ReadContext context) {
    return new StatsReader(context, new StatsStream(context, stats));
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
