package snapchatads.destination;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;

/**
 * The columns in which a destination keeps a stream. A column is never dropped or moved: new ones
 * come last, and one that is no longer selected is null in the rows that are read from then on.
 *
 * @param parent names the column with the id of a row's parent; null if there are no parents
 * @param removedAt names the column that marks a removed row
 * @param added names those of these two that are not the source's
 */
public record StoredLayout(
    List<StreamColumn> columns,
    List<String> keys,
    @Nullable String time,
    @Nullable String parent,
    @Nullable String removedAt,
    List<String> added) {

  /**
   * The layout from now on. Refuses a stream whose rows cannot stand beside the stored ones.
   *
   * @param parentIds as given to {@link Destination#open}
   * @param stored what the destination has, if anything
   * @param place the file or table, for a message
   */
  public static StoredLayout of(
      StreamSchema stream, List<String> parentIds, @Nullable StoredLayout stored, String place) {
    List<String> keys = stream.keys().stream().map(StreamColumn::name).toList();
    String time = stream.time() == null ? null : stream.time().name();
    StoredLayout old =
        stored == null ? new StoredLayout(List.of(), keys, time, null, null, List.of()) : stored;
    if (!Set.copyOf(keys).equals(Set.copyOf(old.keys))) {
      throw changed(place, "its key was " + old.keys + " and is now " + keys);
    }
    Map<String, StreamColumn> columns = new LinkedHashMap<>();
    old.columns.forEach(column -> columns.put(column.name(), column));
    for (StreamColumn column : stream.columns()) {
      StreamColumn before = columns.getOrDefault(column.name(), column);
      if (old.added.contains(column.name())) {
        throw changed(place, "the source now has a column " + column.name() + " of its own");
      }
      if (before.type() != column.type()) {
        throw changed(
            place,
            "its column %s was %s and is now %s"
                .formatted(column.name(), word(before.type()), word(column.type())));
      }
      columns.put(
          column.name(),
          new StreamColumn(column.name(), column.type(), before.scale(), column.description()));
    }
    List<String> added = new ArrayList<>(old.added);
    String parent = old.parent;
    if (parent == null && stream.parent() != null) {
      parent = stream.parent().name();
    } else if (parent == null && !parentIds.stream().allMatch(Slice.NO_PARENT::equals)) {
      parent = add(columns, "parent_id", DataType.TEXT, "The account or organization of the row.");
      added.add(parent);
    }
    String removedAt = old.removedAt;
    if (removedAt == null && stream.keepsRemoved()) {
      removedAt =
          add(columns, "removed_at", DataType.INSTANT, "When the source stopped listing the row.");
      added.add(removedAt);
    }
    return new StoredLayout(
        List.copyOf(columns.values()), old.keys, old.time, parent, removedAt, List.copyOf(added));
  }

  private static String add(
      Map<String, StreamColumn> columns, String name, DataType type, String description) {
    if (columns.keySet().stream().anyMatch(name::equalsIgnoreCase)) {
      return add(columns, "_" + name, type, description);
    }
    columns.put(name, new StreamColumn(name, type, null, description));
    return name;
  }

  public static DestinationException changed(String place, String change) {
    return new DestinationException(
        "Cannot load into %s: %s. Rename or delete it, and the next run reads the stream again."
            .formatted(place, change),
        null);
  }

  private static String word(DataType type) {
    return type.name().toLowerCase(Locale.ROOT);
  }

  /** The place of a column in a stored row, or -1 if there is none. */
  public int indexOf(@Nullable String name) {
    return columns.stream().map(StreamColumn::name).toList().indexOf(name);
  }

  /**
   * Makes a new stored row of each of a slice's rows. It is not marked as removed, and its parent
   * is the slice's unless the row names one.
   */
  public UnaryOperator<@Nullable Object[]> rowsOf(Slice slice) {
    int[] places =
        slice.stream().columns().stream().mapToInt(column -> indexOf(column.name())).toArray();
    int parentPlace = indexOf(parent);
    return row -> {
      @Nullable Object[] stored = new Object[columns.size()];
      for (int i = 0; i < places.length; i++) {
        stored[places[i]] = row[i];
      }
      if (parentPlace >= 0 && stored[parentPlace] == null) {
        stored[parentPlace] = slice.parentId();
      }
      return stored;
    };
  }

  /** Without the descriptions. */
  public ObjectNode toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode list = json.putArray("columns");
    for (StreamColumn column : columns) {
      ObjectNode entry = list.addObject().put("name", column.name());
      entry.put("type", word(column.type()));
      if (column.scale() != null) {
        entry.put("scale", column.scale());
      }
    }
    keys.forEach(json.putArray("keys")::add);
    added.forEach(json.putArray("added")::add);
    return json.put("time", time).put("parent", parent).put("removed_at", removedAt);
  }

  public static StoredLayout parse(JsonNode json) {
    return new StoredLayout(
        json.path("columns").valueStream().map(StoredLayout::column).toList(),
        json.path("keys").valueStream().map(JsonNode::asText).toList(),
        json.path("time").textValue(),
        json.path("parent").textValue(),
        json.path("removed_at").textValue(),
        json.path("added").valueStream().map(JsonNode::asText).toList());
  }

  private static StreamColumn column(JsonNode json) {
    return new StreamColumn(
        json.path("name").asText(),
        DataType.valueOf(json.path("type").asText().toUpperCase(Locale.ROOT)),
        json.has("scale") ? json.path("scale").asInt() : null,
        "");
  }
}
