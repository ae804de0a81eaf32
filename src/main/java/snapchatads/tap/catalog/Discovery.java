package snapchatads.tap.catalog;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import snapchatads.config.Settings;
import snapchatads.json.Json;
import snapchatads.source.Source;
import snapchatads.source.schema.SourceColumn;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.SelectedStream;

/** Describes the source's tables as JSON schemas and as a catalog. */
public final class Discovery {
  private Discovery() {}

  /** Writes a catalog that, unedited, selects what a run without one would. */
  public static void write(Source source, List<String> globs, OutputStream out) throws IOException {
    boolean oneTable = source.config().find(Settings.TABLE).isPresent();
    Set<String> selected =
        (oneTable || !globs.isEmpty()
                ? Selection.of(source, null, globs).streams().stream().map(SelectedStream::table)
                : source.tables().stream().filter(SourceTable::selectedByDefault))
            .map(SourceTable::name)
            .collect(Collectors.toSet());
    JsonGenerator json = Json.FACTORY.createGenerator(out);
    json.setPrettyPrinter(
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
            .withObjectIndenter(new DefaultIndenter("  ", "\n")));
    json.writeStartObject();
    json.writeArrayFieldStart("streams");
    for (SourceTable table : source.tables()) {
      if (!oneTable || selected.contains(table.name())) {
        Json.write(entry(table, selected.contains(table.name())), json);
      }
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  /** One type a property, plus null where it is no key: what every target can load. */
  public static ObjectNode schema(SourceTable table, List<SourceColumn> fields) {
    ObjectNode schema = JsonNodeFactory.instance.objectNode().put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    for (SourceColumn field : fields) {
      ObjectNode property = properties.putObject(field.name());
      ArrayNode types = property.putArray("type").add(field.type().jsonType());
      if (!table.keys().contains(field)) {
        types.add("null");
      }
      if (field.type().format() != null) {
        property.put("format", field.type().format());
      }
      if (!field.description().isEmpty()) {
        property.put("description", field.description());
      }
    }
    return schema;
  }

  private static ObjectNode entry(SourceTable table, boolean selected) {
    ObjectNode entry =
        JsonNodeFactory.instance
            .objectNode()
            .put("tap_stream_id", table.stream())
            .put("stream", table.stream());
    addNames(entry.putArray("key_properties"), table.keys());
    ArrayNode metadata = entry.putArray("metadata");
    ObjectNode own =
        addMetadata(metadata)
            .put("selected", selected)
            .put("selected-by-default", table.selectedByDefault())
            .put("inclusion", "available");
    addNames(own.putArray("table-key-properties"), table.keys());
    SourceTable.Stats stats = table.stats();
    Optional<SourceColumn> replicationKey =
        stats == null ? table.field("updated_at") : Optional.ofNullable(stats.start());
    addNames(own.putArray("valid-replication-keys"), replicationKey.stream().toList());
    if (stats != null) {
      own.put("forced-replication-method", table.isSeries() ? "INCREMENTAL" : "FULL_TABLE");
    }
    for (SourceColumn field : table.fields()) {
      addMetadata(metadata, "properties", field.name())
          .put("inclusion", table.keys().contains(field) ? "automatic" : "available")
          .put("selected-by-default", true);
    }
    return entry.set(
        "schema", schema(table, table.fields()).put("description", table.description()));
  }

  private static ObjectNode addMetadata(ArrayNode metadata, String... breadcrumb) {
    ObjectNode item = metadata.addObject();
    List.of(breadcrumb).forEach(item.putArray("breadcrumb")::add);
    return item.putObject("metadata");
  }

  private static void addNames(ArrayNode array, List<SourceColumn> fields) {
    fields.forEach(field -> array.add(field.name()));
  }
}
