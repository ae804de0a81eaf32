package snapchatads.tap.read.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.singer.State;
import snapchatads.source.Source;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.SourceColumn;
import snapchatads.source.schema.StreamParent;
import snapchatads.source.schema.ValueType;
import snapchatads.tap.read.SelectedStream;
import snapchatads.tap.read.SliceOutput;
import snapchatads.tap.read.StreamReader;
import snapchatads.tap.read.stats.StatsBookmark;

/**
 * A table other than stats under one parent: all of it, or what its replication key says is new.
 */
public final class TableReader implements StreamReader {
  private static final String KEY = "replication_key";
  private static final String VALUE = "replication_key_value";

  private final Source source;
  private final State state;
  private final SelectedStream stream;
  private final StreamParent parent;
  private final @Nullable ReplicationKey key;
  private final @Nullable Object bookmarked;
  private @Nullable Object highest;
  private volatile boolean complete;

  public TableReader(Source source, State state, SelectedStream stream, StreamParent parent) {
    this.source = source;
    this.state = state;
    this.stream = stream;
    this.parent = parent;
    SourceColumn field = stream.replicationKey();
    this.key = field == null ? null : new ReplicationKey(field, stream.fields().indexOf(field));
    JsonNode bookmark = state.bookmark(stream.id(), parent.id());
    if (key != null
        && bookmark.path(KEY).asText().equals(key.name())
        && bookmark.hasNonNull(VALUE)
        && state.columns(bookmark).containsAll(stream.columns())) {
      try {
        highest = key.parse(bookmark.path(VALUE).asText());
      } catch (ValueType.TypeMismatch | IllegalArgumentException | DateTimeException e) {
        throw StatsBookmark.damaged(stream.id(), parent.id());
      }
    }
    bookmarked = highest;
  }

  @Override
  public List<Slice> slices() {
    return List.of(this::read);
  }

  private void read(SliceOutput output) throws SQLException, IOException {
    if (bookmarked != null && stream.table().keyIsGuessed()) {
      checkAllKeys(output);
    }
    KeyCheck keys = new KeyCheck(stream.table(), stream.fields());
    for (Select all : all(stream.fields())) {
      for (Select query : news(all)) {
        output.copy(
            query,
            (row, records) -> {
              keys.check(row);
              if (key != null) {
                highest = key.higher(highest, row);
              }
              records.send(row);
            });
      }
    }
    complete = true;
  }

  /** A new row may repeat the key of one that an earlier run sent. */
  private void checkAllKeys(SliceOutput output) throws SQLException {
    KeyCheck keys = new KeyCheck(stream.table(), stream.table().keys());
    for (Select query : all(stream.table().keys())) {
      source
          .database()
          .read(
              query,
              0,
              output.warnings(),
              row -> {
                keys.check(row);
                return true;
              });
    }
  }

  private List<Select> all(List<SourceColumn> fields) throws SQLException {
    return source
        .dialect()
        .under(source.database(), stream.table(), Select.of(stream.table(), fields, parent));
  }

  // One query for each condition: an OR would keep a driver from passing the parent on.
  private List<Select> news(Select unordered) {
    if (key == null) {
      return List.of(unordered);
    }
    Select all = key.isSortedByDatabase() ? unordered.orderedBy(key.field()) : unordered;
    if (bookmarked == null) {
      return List.of(all);
    }
    if (!key.isSortedByDatabase() && !source.dialect().filtersBy(key.field())) {
      return List.of(all.through(key.from(bookmarked)));
    }
    List<Select> queries = new ArrayList<>();
    queries.add(all.where(key.name(), "IS NULL", null));
    // Snap does not promise that a deletion moves updated_at.
    Optional<SourceColumn> deleted = stream.table().field("deleted");
    if (parent.kind() == StreamParent.ParentKind.AD_ACCOUNT && deleted.isPresent()) {
      queries.add(
          all.where(deleted.get().name(), "= ?", true)
              .where(key.name(), "< ?", key.parameter(bookmarked)));
    }
    queries.add(all.where(key.name(), ">= ?", key.parameter(bookmarked)));
    return queries;
  }

  @Override
  public void save() {
    if (!complete || (key == null && parent.kind() == StreamParent.ParentKind.NONE)) {
      return;
    }
    // Even a bookmark without a key counts: losing access to what was once read is a failure.
    ObjectNode bookmark = JsonNodeFactory.instance.objectNode();
    if (key != null && highest != null) {
      bookmark.put(KEY, key.name()).put(VALUE, key.bookmark(highest, source.now()));
    }
    state.put(stream.id(), parent.id(), bookmark, key == null ? List.of() : stream.columns());
  }
}
