package snapchatads.acceptance.property;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A model of a target: it upserts records by their key, and keeps the last STATE that it saw. */
final class Warehouse {
  /**
   * @param confirmed whether a state that the target kept can know that the row has numbers
   */
  record StoredRow(JsonNode record, boolean confirmed) {
    boolean hasNumbers() {
      return record.valueStream().anyMatch(value -> value.isNumber() && value.asDouble() != 0);
    }
  }

  private final Map<String, JsonNode> keyColumns = new HashMap<>();
  private final Map<String, Map<List<JsonNode>, StoredRow>> tables = new HashMap<>();
  private JsonNode state = JsonNodeFactory.instance.objectNode();

  /**
   * @param confirmed whether the messages end with a STATE that accounts for all their records
   */
  void load(List<JsonNode> messages, boolean confirmed) {
    for (JsonNode message : messages) {
      String stream = message.path("stream").asText();
      switch (message.get("type").asText()) {
        case "SCHEMA" -> keyColumns.put(stream, message.get("key_properties"));
        case "RECORD" -> upsert(stream, message.get("record"), confirmed);
        case "STATE" -> state = message.get("value");
        default -> throw new AssertionError("Unexpected message: " + message);
      }
    }
  }

  JsonNode state() {
    return state;
  }

  Collection<StoredRow> rows(String stream) {
    return tables.getOrDefault(stream, Map.of()).values();
  }

  private void upsert(String stream, JsonNode record, boolean confirmed) {
    List<JsonNode> key = new ArrayList<>();
    keyColumns.get(stream).forEach(column -> key.add(record.get(column.asText())));
    tables
        .computeIfAbsent(stream, unused -> new HashMap<>())
        .merge(
            key,
            new StoredRow(record, confirmed),
            (old, unused) ->
                new StoredRow(record, confirmed || (old.confirmed() && old.hasNumbers())));
  }
}
