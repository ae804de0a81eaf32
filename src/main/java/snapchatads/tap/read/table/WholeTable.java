package snapchatads.tap.read.table;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import snapchatads.config.Settings;
import snapchatads.destination.TimeSpan;
import snapchatads.json.Json;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.read.Replication;
import snapchatads.tap.read.StreamReader;

/** Reads all of a table on every run. */
public record WholeTable(SourceTable table) implements Replication {
  /** The column that a catalog need not name to have a table read by key. */
  public static final String USUAL_KEY = "updated_at";

  private static final String HAD_ROWS = "had_rows";

  @Override
  public void describe(ObjectNode metadata) {
    ArrayNode keys = metadata.putArray("valid-replication-keys");
    table.field(USUAL_KEY).ifPresent(key -> keys.add(key.name()));
  }

  @Override
  public StreamReader newReader(ReadContext context) {
    return new TableReader(context) {

      @Override
      List<TimeSpan> replaced() {
        // Replacing deletes, so a list must be found empty by two runs in a row.
        if (context.rows().get() == 0 && context.bookmark().has(HAD_ROWS)) {
          context.warn(
              "%s has no rows any more for %s. If the next run finds none either, they are dropped."
                  .formatted(table.stream(), context.parent()));
          return List.of();
        }
        return List.of(TimeSpan.ALL);
      }

      // Even a bookmark without a key counts: losing access to what was once read is a failure.
      @Override
      void saveBookmark() {
        if (context.parentId() != null) {
          boolean guarded =
              (context.destination().changesRows()
                      || context.config().get(Settings.ACTIVATE_VERSION))
                  && context.rows().get() > 0;
          context.saveBookmark(
              guarded ? Json.object().put(HAD_ROWS, true) : Json.object(), List.of());
        }
      }
    };
  }
}
