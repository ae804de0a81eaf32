package snapchatads.singer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import snapchatads.json.Json;
import snapchatads.support.InputException;

/**
 * Bookmarks by stream and parent. Whatever a run does not touch passes through. A bookmark, once
 * put, is never changed, so a copy of the state needs no copy of it.
 */
public final class State {
  private static final int FORMAT = 2;

  /** The key by which a bookmark names one of the shared column sets. */
  public static final String COLUMNS = "columns";

  private final ObjectNode root;
  private final ObjectNode bookmarks;
  private final ObjectNode columnSets;

  private State(ObjectNode root) {
    this.root = root;
    this.bookmarks = object(root, "bookmarks");
    this.columnSets = object(root, "column_sets");
    bookmarks.properties().forEach(stream -> requireObject(stream.getValue(), stream.getKey()));
    root.put("format", FORMAT).remove("currently_syncing");
  }

  /** Takes a bare state, a STATE message, Meltano's wrapping, or a missing node for no state. */
  public static State parse(JsonNode json) {
    JsonNode value = json;
    if (value.path("type").asText().equalsIgnoreCase("STATE")) {
      value = value.path("value");
    } else if (value.has("completed") && value.path("completed").has("singer_state")) {
      value = value.path("completed");
    }
    value = value.has("singer_state") ? value.path("singer_state") : value;
    requireObject(value, "the top level");
    if (value.has("streams")
        || value.has("client_id")
        || value.has("record")
        || value.has("schema")) {
      throw new InputException(
          "The state file holds a catalog, a config or the tap's own output, not a state."
              + " Pass what the target printed.");
    }
    if (value.path("format").asInt(FORMAT) > FORMAT) {
      throw new InputException("The state was written by a newer version of the tap. Upgrade.");
    }
    return new State(value instanceof ObjectNode object ? object.deepCopy() : Json.object());
  }

  public static InputException damaged(String stream, String parentId) {
    return new InputException(
        "The state's bookmark of %s for %s is damaged. Remove it, and the tap reads that anew."
            .formatted(stream, parentId));
  }

  public synchronized boolean hasBookmarks() {
    return !bookmarks.isEmpty();
  }

  /** A missing node if there is none. */
  public synchronized JsonNode bookmark(String stream, String parent) {
    return bookmarks.path(stream).path(parent);
  }

  public synchronized Set<String> parents(String stream) {
    Set<String> parents = new TreeSet<>();
    bookmarks.path(stream).fieldNames().forEachRemaining(parents::add);
    return parents;
  }

  /** The columns that were selected when the bookmark's rows were sent. */
  public synchronized Set<String> columns(JsonNode bookmark) {
    Set<String> columns = new HashSet<>();
    columnSets.path(bookmark.path(COLUMNS).asText()).forEach(name -> columns.add(name.asText()));
    return columns;
  }

  /** Sets a bookmark. Its columns are stored once for all bookmarks that have the same. */
  public synchronized void put(
      String stream, String parent, ObjectNode bookmark, Collection<String> columns) {
    if (!columns.isEmpty()) {
      Set<String> sorted = new TreeSet<>(columns);
      byte[] names = String.join("\n", sorted).getBytes(StandardCharsets.UTF_8);
      String id = UUID.nameUUIDFromBytes(names).toString().substring(24);
      ArrayNode set = columnSets.putArray(id);
      sorted.forEach(set::add);
      bookmark.put(COLUMNS, id);
    }
    object(bookmarks, stream).set(parent, bookmark);
  }

  /** Makes the stream be read from the start. */
  public synchronized void forget(String stream) {
    bookmarks.remove(stream);
  }

  /** Drops what another tap left for a stream, and says whether there was any. */
  public synchronized boolean dropForeignBookmarks(String stream) {
    List<String> foreign = new ArrayList<>(parents(stream));
    foreign.removeIf(parent -> bookmark(stream, parent).isObject());
    return !foreign.isEmpty() && object(bookmarks, stream).remove(foreign) != null;
  }

  /** In a fixed order, whatever the order in which parents finished. */
  public synchronized JsonNode toJson() {
    ObjectNode copy = root.objectNode().setAll(root);
    ObjectNode streams = copy.putObject("bookmarks");
    Set<String> setsInUse = new TreeSet<>();
    Set<String> names = new TreeSet<>();
    bookmarks.fieldNames().forEachRemaining(names::add);
    for (String stream : names) {
      ObjectNode byParent = streams.putObject(stream);
      for (String parent : parents(stream)) {
        byParent.set(parent, bookmark(stream, parent));
        setsInUse.add(bookmark(stream, parent).path(COLUMNS).asText());
      }
    }
    ObjectNode sets = copy.putObject("column_sets");
    setsInUse.stream().filter(columnSets::has).forEach(id -> sets.set(id, columnSets.get(id)));
    return copy;
  }

  private static ObjectNode object(ObjectNode parent, String key) {
    requireObject(parent.path(key), key);
    return parent.path(key) instanceof ObjectNode object ? object : parent.putObject(key);
  }

  private static void requireObject(JsonNode node, String where) {
    if (!node.isObject() && !node.isMissingNode() && !node.isNull()) {
      throw new InputException(
          "The state must have a JSON object at " + where + ". Pass what the target printed.");
    }
  }
}
