package snapchatads.tables.entities;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.tables.ColumnType;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.cache.ReadCache.Slot;
import snapchatads.tables.lists.CellParser;
import snapchatads.tables.lists.JsonText;
import snapchatads.tables.lists.RawEntity;

/** Turns entities into the rows of one scan. All of the scan's parts may share it. */
final class EntityRowMapper {
  /** A place in an entity's JSON: a column's value, or an object that holds further places. */
  private static final class JsonPathNode {
    final Map<String, JsonPathNode> members = new HashMap<>();
    int column = -1;
  }

  private record UnfitValue(String table, String path) {}

  private static final Slot<Set<UnfitValue>> WARNED_OF = new Slot<>(ConcurrentHashMap::newKeySet);

  private final String table;
  private final List<EntityColumn> fields;
  private final Scan scan;
  private final Map<String, Integer> positions = new HashMap<>();
  private final JsonPathNode root = new JsonPathNode();
  private final boolean[] wanted;
  private final boolean wantsOthers;
  private final List<String> key;

  EntityRowMapper(String table, List<EntityColumn> fields, List<String> key, Scan scan) {
    this.table = table;
    this.fields = fields;
    this.key = key;
    this.scan = scan;
    wanted = new boolean[fields.size()];
    wantsOthers = scan.columns().contains(EntityTable.OTHER_FIELDS.name());
    for (int i = 0; i < fields.size(); i++) {
      positions.put(fields.get(i).name(), i);
      for (String path : fields.get(i).paths()) {
        JsonPathNode place = root;
        for (String name : path.split("\\.", -1)) {
          place = place.members.computeIfAbsent(name, unused -> new JsonPathNode());
        }
        place.column = i;
      }
    }
    for (EntityColumn field : fields) {
      if (scan.columns().contains(field.name()) || key.contains(field.name())) {
        wanted[position(field.name())] = true;
        field.inputs().forEach(input -> wanted[position(input)] = true);
      }
    }
  }

  /** Hands on one row for each key, since edits shift entities between pages during a read. */
  ListWalker.ListedVisitor distinctRows(Split.RowSink rows) {
    Set<UUID> sentKeys = new HashSet<>();
    return (parser, ids) -> {
      @Nullable Object[] row = row(parser, ids);
      if (sentKeys.add(keyOf(row))) {
        rows.add(row);
      }
    };
  }

  /** The row of the entity that the parser stands on, listed under the given ids. */
  private @Nullable Object[] row(JsonParser parser, Map<String, String> ids)
      throws IOException, SnapException, InterruptedException {
    @Nullable Object[] row = new Object[fields.size() + 1];
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).inherited()) {
        row[i] = ids.get(fields.get(i).name());
      }
    }
    row[fields.size()] = readObject(parser, root, "", row);
    for (int i = 0; i < fields.size(); i++) {
      EntityColumn.Fallback fallback = fields.get(i).fallback();
      if (row[i] instanceof UnfitValue) {
        row[i] = null;
      } else if (wanted[i] && row[i] == null && fallback != null) {
        row[i] = fallback.value(scan, ids, inputs(fields.get(i), row));
      }
    }
    return row;
  }

  /** A digest of the row's key, since a part remembers one for each of its rows. */
  private UUID keyOf(@Nullable Object[] row) throws SnapException {
    StringBuilder values = new StringBuilder();
    for (String column : key) {
      Object value = row[position(column)];
      if (value == null || value.equals("")) {
        throw RawEntity.keyMissing(column);
      }
      values.append(value).append('\0');
    }
    return UUID.nameUUIDFromBytes(values.toString().getBytes(UTF_8));
  }

  /** Fills the row's cells, and returns what is left over as a JSON object, if anything is. */
  private @Nullable String readObject(
      JsonParser parser, JsonPathNode object, String prefix, @Nullable Object[] row)
      throws IOException {
    Map<String, String> others = new LinkedHashMap<>();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      JsonPathNode place = object.members.get(name);
      String other = place == null ? leftOver(parser) : read(parser, place, prefix, name, row);
      if (other != null) {
        others.put(name, other);
      }
    }
    return others.isEmpty() ? null : JsonText.object(others);
  }

  private @Nullable String read(
      JsonParser parser, JsonPathNode place, String prefix, String name, @Nullable Object[] row)
      throws IOException {
    if (parser.hasToken(JsonToken.VALUE_NULL)) {
      return null;
    }
    if (place.column < 0) {
      return parser.isExpectedStartObjectToken()
          ? readObject(parser, place, prefix + name + ".", row)
          : misfit(prefix + name, leftOver(parser));
    }
    // Whether a value fits decides other_fields, which must not vary with the columns used.
    if (!wanted[place.column] && !wantsOthers) {
      parser.skipChildren();
      return null;
    }
    ColumnType type = fields.get(place.column).type();
    if (type == ColumnType.JSON) {
      String json = JsonText.text(parser);
      return fill(row, place.column, json) ? null : misfit(prefix + name, json);
    }
    Object value =
        parser.currentToken().isScalarValue() ? CellParser.of(type, parser.getText()) : null;
    // The mark keeps a fallback from standing in for what Snap did send.
    boolean fits = fill(row, place.column, value == null ? new UnfitValue(table, name) : value);
    return fits && value != null ? null : misfit(prefix + name, leftOver(parser));
  }

  /** False if a parent or another spelling has put a different value there. */
  private static boolean fill(@Nullable Object[] row, int column, Object value) {
    if (row[column] == null) {
      row[column] = value;
    }
    return value.equals(row[column]);
  }

  private @Nullable String leftOver(JsonParser parser) throws IOException {
    if (wantsOthers) {
      return JsonText.text(parser);
    }
    parser.skipChildren();
    return null;
  }

  private @Nullable String misfit(String path, @Nullable String json) {
    if (scan.snapshot().get(WARNED_OF).add(new UnfitValue(table, path))) {
      scan.warn(
          "Snap sent a value for %s that does not fit its column in %s. Look for such values in other_fields."
              .formatted(path, table));
    }
    return json;
  }

  private Map<String, String> inputs(EntityColumn field, @Nullable Object[] row) {
    Map<String, String> inputs = new HashMap<>();
    for (String column : field.inputs()) {
      String text = Objects.toString(row[position(column)], "");
      if (!text.isEmpty()) {
        inputs.put(column, text);
      }
    }
    return inputs;
  }

  private int position(String column) {
    return Objects.requireNonNull(positions.get(column), column);
  }
}
