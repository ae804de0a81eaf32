package snapchatads.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What target-csv, the Postgres and Snowflake targets and singer-check-tap demand of a tap. */
final class TargetRules {
  private static final SchemaRegistry DRAFT_4 =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_4);

  private record DeclaredStream(
      Schema schema, List<String> columns, JsonNode key, Set<List<JsonNode>> seen) {}

  private final Map<String, DeclaredStream> streams = new HashMap<>();

  private TargetRules() {}

  /** Output that was cut off need not end in a whole line and STATE. */
  static void check(TapRun run, boolean cutOff) {
    TargetRules rules = new TargetRules();
    run.messages().forEach(rules::check);
    if (run.exitCode() == 2) {
      assertThat(run.stdout()).as("stdout after wrong input").isEmpty();
    } else if (!cutOff && (run.exitCode() != 1 || !run.stdout().isEmpty())) {
      assertThat(run.stdout().endsWith("\n")).as("stdout ends with a whole line").isTrue();
      JsonNode last = run.messages().get(run.messages().size() - 1);
      assertThat(last.path("type").asText()).as("the last message").isEqualTo("STATE");
    }
  }

  private void check(JsonNode message) {
    switch (message.path("type").asText()) {
      case "SCHEMA" -> checkSchema(message);
      case "RECORD" -> checkRecord(message);
      case "STATE" -> require(message.path("value").isObject(), "no state object", message);
      case "ACTIVATE_VERSION" -> {
        streamOf(message);
        require(message.path("version").isIntegralNumber(), "no version", message);
      }
      default -> throw new AssertionError("Not a Singer message: " + message);
    }
  }

  private void checkSchema(JsonNode message) {
    JsonNode schema = message.path("schema");
    JsonNode key = message.path("key_properties");
    List<String> columns = names(schema.path("properties"));
    require(!columns.isEmpty() && key.isArray(), "no properties or key_properties", message);
    require(!schema.has("$schema"), "targets take only their own draft", message);
    for (JsonNode property : schema.path("properties")) {
      for (String banned : List.of("anyOf", "oneOf", "$ref", "multipleOf")) {
        require(!property.has(banned), "targets cannot load " + banned, message);
      }
    }
    key.forEach(column -> require(columns.contains(column.asText()), "key is no column", message));
    DeclaredStream earlier = streams.get(message.path("stream").asText());
    Set<List<JsonNode>> seen = earlier == null ? new HashSet<>() : earlier.seen();
    streams.put(
        message.path("stream").asText(),
        new DeclaredStream(DRAFT_4.getSchema(schema), columns, key, seen));
  }

  private void checkRecord(JsonNode message) {
    DeclaredStream stream = streamOf(message);
    JsonNode record = message.path("record");
    require(names(record).equals(stream.columns()), "not the schema's keys in its order", message);
    List<?> violations = stream.schema().validate(record);
    require(violations.isEmpty(), violations, message);
    List<JsonNode> key = new ArrayList<>();
    stream.key().forEach(column -> key.add(record.get(column.asText())));
    require(key.stream().noneMatch(JsonNode::isNull), "a null in the key", message);
    require(key.isEmpty() || stream.seen().add(key), "a repeated key", message);
    if (message.has("time_extracted")) {
      assertThat(OffsetDateTime.parse(message.get("time_extracted").asText())).isNotNull();
    }
  }

  private DeclaredStream streamOf(JsonNode message) {
    DeclaredStream stream = streams.get(message.path("stream").asText());
    require(stream != null, "no SCHEMA came first", message);
    return stream;
  }

  private static List<String> names(JsonNode object) {
    return object.properties().stream().map(Map.Entry::getKey).toList();
  }

  private static void require(boolean holds, Object otherwise, JsonNode message) {
    if (!holds) {
      throw new AssertionError("A target would refuse this (" + otherwise + "): " + message);
    }
  }
}
