package snapchatads.tap.catalog;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import snapchatads.config.Settings;
import snapchatads.json.Json;
import snapchatads.row.StreamColumn;
import snapchatads.singer.JsonSchemas;
import snapchatads.source.Source;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.SelectedStream;

/** Describes the source's tables as JSON schemas and as a catalog. */
public final class Discovery {
  private Discovery() {}

  /** Writes a catalog that, unedited, selects what a run without one would. */
  public static void write(Source source, List<String> globs, OutputStream out) throws IOException {
    // Meltano selects all that is listed, unless it is told otherwise.
    boolean narrowed =
        source.config().find(Settings.TABLE).isPresent()
            || (globs.isEmpty() && !source.config().get(Settings.SELECT).isEmpty());
    Set<String> extra = Selection.extraStreams(source);
    Set<String> selected =
        (narrowed || !globs.isEmpty()
                ? Selection.of(source, null, globs).streams().stream().map(SelectedStream::table)
                : source.tables().stream()
                    .filter(table -> table.selectedByDefault() || extra.contains(table.name())))
            .map(SourceTable::name)
            .collect(Collectors.toSet());
    ObjectNode catalog = Json.object();
    ArrayNode streams = catalog.putArray("streams");
    for (SourceTable table : source.tables()) {
      boolean offered = !narrowed && (!table.onRequest() || extra.contains(table.name()));
      if (offered || selected.contains(table.name())) {
        streams.add(entry(table, selected.contains(table.name())));
      }
    }
    Json.writePretty(catalog, out);
  }

  private static ObjectNode entry(SourceTable table, boolean selected) {
    ObjectNode entry =
        Json.object().put("tap_stream_id", table.stream()).put("stream", table.stream());
    addNames(entry.putArray("key_properties"), table.keys());
    ArrayNode metadata = entry.putArray("metadata");
    ObjectNode own =
        addMetadata(metadata)
            .put("selected", selected)
            .put("selected-by-default", table.selectedByDefault())
            .put("inclusion", "available");
    addNames(own.putArray("table-key-properties"), table.keys());
    CatalogChoices.usualReplication(table).describe(own);
    for (StreamColumn field : table.fields()) {
      addMetadata(metadata, "properties", field.name())
          .put("inclusion", table.keys().contains(field) ? "automatic" : "available")
          .put("selected-by-default", true);
    }
    return entry.set(
        "schema",
        JsonSchemas.of(table.fields(), table.keys()).put("description", table.description()));
  }

  private static ObjectNode addMetadata(ArrayNode metadata, String... breadcrumb) {
    ObjectNode item = metadata.addObject();
    List.of(breadcrumb).forEach(item.putArray("breadcrumb")::add);
    return item.putObject("metadata");
  }

  private static void addNames(ArrayNode array, List<StreamColumn> fields) {
    fields.forEach(field -> array.add(field.name()));
  }
}
