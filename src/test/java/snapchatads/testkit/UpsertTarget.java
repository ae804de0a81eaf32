package snapchatads.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A model of a Singer target: it upserts records by their key, and keeps the last STATE. */
public final class UpsertTarget {
  private final Map<String, JsonNode> keyColumns = new HashMap<>();
  private final Map<String, Map<List<JsonNode>, JsonNode>> tables = new HashMap<>();
  private JsonNode state = JsonNodeFactory.instance.objectNode();

  public UpsertTarget load(TapRun run) {
    run.messages().forEach(this::take);
    return this;
  }

  public void take(JsonNode message) {
    String stream = message.path("stream").asText();
    switch (message.get("type").asText()) {
      case "SCHEMA" -> keyColumns.put(stream, message.get("key_properties"));
      case "RECORD" -> {
        JsonNode record = message.get("record");
        List<JsonNode> key =
            keyColumns.get(stream).valueStream().map(name -> record.get(name.asText())).toList();
        tables.computeIfAbsent(stream, unused -> new HashMap<>()).put(key, record);
      }
      case "STATE" -> state = message.get("value");
      default -> throw new AssertionError("Unexpected message: " + message);
    }
  }

  public JsonNode state() {
    return state;
  }

  public Collection<JsonNode> rows(String stream) {
    return tables.getOrDefault(stream, Map.of()).values();
  }

  public long sum(String stream, String column) {
    return rows(stream).stream().mapToLong(row -> row.path(column).asLong()).sum();
  }
}
