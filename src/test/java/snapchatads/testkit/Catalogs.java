package snapchatads.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/** Reads and edits catalogs as users and runners do. */
public final class Catalogs {
  private Catalogs() {}

  /** A catalog of these entries, which are written with single quotes. */
  public static JsonNode of(String... entries) {
    return TapRun.parse(("{'streams': [" + String.join(",", entries) + "]}").replace('\'', '"'));
  }

  /** Selects these streams, each with its key and these columns. */
  public static JsonNode selecting(List<String> streams, List<String> columns) {
    ObjectNode catalog = JsonNodeFactory.instance.objectNode();
    ArrayNode entries = catalog.putArray("streams");
    for (String stream : streams) {
      ObjectNode entry = entries.addObject().put("tap_stream_id", stream).put("stream", stream);
      ObjectNode properties =
          entry.putObject("schema").put("selected", true).putObject("properties");
      columns.forEach(properties::putObject);
    }
    return catalog;
  }

  public static List<JsonNode> entries(JsonNode catalog) {
    return catalog.get("streams").valueStream().toList();
  }

  public static List<String> streams(JsonNode catalog) {
    return entries(catalog).stream().map(entry -> entry.get("stream").asText()).toList();
  }

  public static ObjectNode entry(JsonNode catalog, String stream) {
    return (ObjectNode) entries(catalog).get(streams(catalog).indexOf(stream));
  }

  /** The metadata of a discovered column, or with "" of the stream. */
  public static ObjectNode metadata(JsonNode entry, String column) {
    return (ObjectNode)
        entry
            .get("metadata")
            .valueStream()
            .filter(item -> item.get("breadcrumb").path(1).asText().equals(column))
            .findFirst()
            .orElseThrow()
            .get("metadata");
  }

  /** Of a catalog's entry or a SCHEMA message. */
  public static List<String> columns(JsonNode stream) {
    return stream.at("/schema/properties").propertyStream().map(Map.Entry::getKey).toList();
  }

  public static List<String> keys(JsonNode stream) {
    return stream.get("key_properties").valueStream().map(JsonNode::asText).toList();
  }
}
