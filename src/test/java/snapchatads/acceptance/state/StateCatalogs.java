package snapchatads.acceptance.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

public final class StateCatalogs {
  private StateCatalogs() {}

  /** Selects these streams, each with its key and these columns. */
  public static JsonNode of(List<String> streams, List<String> columns) {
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
}
