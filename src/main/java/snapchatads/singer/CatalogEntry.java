package snapchatads.singer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import snapchatads.json.Json;
import snapchatads.support.InputException;

/** One stream of a catalog. Selection follows the Meltano SDK, and takes the older spellings. */
public final class CatalogEntry {
  /** Joins the names of a nested field into the name of a flat column. */
  public static final String NESTING = "__";

  private final JsonNode entry;
  private final String id;

  /** By flat column name; the stream's own under the empty one. */
  private final Map<String, ObjectNode> metadata = new LinkedHashMap<>();

  CatalogEntry(JsonNode entry) {
    this.entry = entry;
    this.id =
        firstText(entry.path("tap_stream_id"), entry.path("stream"))
            .orElseThrow(() -> new InputException("A stream in the catalog has no tap_stream_id."));
    JsonNode items = entry.path("metadata");
    if (!items.isArray() && !items.isMissingNode() && !items.isNull()) {
      throw problem("\"metadata\" must be a list of breadcrumbs with their metadata");
    }
    for (JsonNode item : items) {
      if (!item.path("breadcrumb").isArray()
          || !(item.path("metadata") instanceof ObjectNode values)) {
        throw problem("each item of \"metadata\" needs a \"breadcrumb\" and a \"metadata\"");
      }
      metadata
          .computeIfAbsent(column(item.path("breadcrumb")), unused -> Json.object())
          .setAll(values);
    }
  }

  public String id() {
    return id;
  }

  /** The name under which the stream's messages go out. */
  public String outputName() {
    return firstText(entry.path("stream_alias"), entry.path("stream")).orElse(id);
  }

  public boolean isSelected() {
    JsonNode own = metadata("");
    JsonNode inSchema = entry.path("schema").path("selected");
    // Older guides say to add it to the schema, which leaves discovery's false in the metadata.
    return firstFlag(inSchema).orElse(false)
        || firstFlag(
                own.path("selected"),
                inSchema,
                entry.path("selected"),
                own.path("selected-by-default"))
            .orElse(metadata.isEmpty());
  }

  /** Whether a column is wanted. Listing properties leaves out all that are not listed. */
  public boolean selects(String column) {
    JsonNode properties = entry.path("schema").path("properties");
    boolean listed = properties.isEmpty();
    for (String name : selfAndParents(column)) {
      if (!isOn(metadata(name), properties.path(name))) {
        return false;
      }
      listed |= properties.has(name);
    }
    return listed;
  }

  /** The top-level properties that the schema lists, and all that the metadata speaks of. */
  public Set<String> namedProperties() {
    Set<String> names = new LinkedHashSet<>();
    entry.path("schema").path("properties").fieldNames().forEachRemaining(names::add);
    names.addAll(metadata.keySet());
    names.remove("");
    return names;
  }

  /** In upper case. */
  public Optional<String> replicationMethod() {
    return firstText(
            metadata("").path("replication-method"),
            entry.path("replication_method"),
            metadata("").path("forced-replication-method"))
        .map(method -> method.toUpperCase(Locale.ROOT));
  }

  /** The key, wherever the catalog names another than this; else empty. An edit may leave two. */
  public List<String> keyOtherThan(List<String> usual) {
    return Stream.of(
            metadata("").path("key-properties"),
            metadata("").path("table-key-properties"),
            entry.path("key_properties"))
        .map(names -> names.valueStream().map(JsonNode::asText).toList())
        .filter(names -> !names.isEmpty() && !Set.copyOf(names).equals(Set.copyOf(usual)))
        .findFirst()
        .orElse(List.of());
  }

  public Optional<String> replicationKey() {
    return firstText(metadata("").path("replication-key"), entry.path("replication_key"));
  }

  /** For {@code a__b__c}: {@code a}, {@code a__b} and itself. */
  public static List<String> selfAndParents(String column) {
    List<String> names = new ArrayList<>();
    for (int end = column.indexOf(NESTING, 1); end > 0; end = column.indexOf(NESTING, end + 2)) {
      names.add(column.substring(0, end));
    }
    names.add(column);
    return names;
  }

  private boolean isOn(JsonNode own, JsonNode schema) {
    return switch (own.path("inclusion").asText()) {
      case "unsupported" -> false;
      case "automatic" -> true;
      default ->
          firstFlag(own.path("selected"), schema.path("selected"), own.path("selected-by-default"))
              .orElse(true);
    };
  }

  private JsonNode metadata(String column) {
    JsonNode found = metadata.get(column);
    return found == null ? MissingNode.getInstance() : found;
  }

  private String column(JsonNode breadcrumb) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < breadcrumb.size(); i++) {
      String step = breadcrumb.get(i).asText();
      names.add(
          step.equals("properties") && i + 1 < breadcrumb.size()
              ? breadcrumb.get(++i).asText()
              : step);
    }
    return String.join(NESTING, names);
  }

  private Optional<Boolean> firstFlag(JsonNode... candidates) {
    return firstText(candidates)
        .map(
            text ->
                switch (text.toLowerCase(Locale.ROOT)) {
                  case "true", "yes", "1" -> true;
                  case "false", "no", "0" -> false;
                  default -> throw problem("\"selected\" must be true or false, not " + text);
                });
  }

  private static Optional<String> firstText(JsonNode... candidates) {
    return Stream.of(candidates)
        .map(node -> node.asText("").trim())
        .filter(text -> !text.isEmpty())
        .findFirst();
  }

  private InputException problem(String what) {
    return new InputException("In the catalog's stream " + id + ", " + what + ".");
  }
}
