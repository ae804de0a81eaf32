package snapchatads.tap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.singer.State;

/**
 * A table other than stats under one parent: all of it, or what its replication key says is new.
 */
final class TableJob implements Job {
  /** How far this host's clock may be ahead of the source's. */
  private static final Duration CLOCK_MARGIN = Duration.ofHours(1);

  private static final String KEY = "replication_key";
  private static final String VALUE = "replication_key_value";

  private final Source source;
  private final State state;
  private final SelectedStream stream;
  private final Parent parent;
  private final @Nullable Field key;
  private @Nullable Comparable<?> highest;
  private volatile boolean complete;

  TableJob(Source source, State state, SelectedStream stream, Parent parent) {
    this.source = source;
    this.state = state;
    this.stream = stream;
    this.parent = parent;
    this.key = stream.replicationKey();
    JsonNode bookmark = state.bookmark(stream.id(), parent.id());
    if (key != null
        && bookmark.path(KEY).asText().equals(key.name())
        && bookmark.hasNonNull(VALUE)
        && state.columns(bookmark).containsAll(stream.columns())) {
      try {
        highest = key.type().parse(bookmark.path(VALUE).asText());
      } catch (NumberFormatException | DateTimeException e) {
        throw StatsBookmark.damaged(stream.id(), parent.id());
      }
    }
  }

  @Override
  public List<Slice> slices() {
    return List.of(this::read);
  }

  private void read(SliceOutput output) throws SQLException, IOException {
    int place = key == null ? -1 : stream.fields().indexOf(key);
    for (Query query : queries()) {
      output.copy(
          query,
          (row, records) -> {
            if (key != null && row[place] != null) {
              note(key, key.type().parse(String.valueOf(row[place])));
            }
            records.send(row);
          });
    }
    complete = true;
  }

  // One query for each condition: an OR would keep CData's driver from passing the parent on.
  private List<Query> queries() {
    Query all = Query.of(stream.table(), stream.fields(), parent);
    if (key != null && key.type() == ValueType.TEXT) {
      all = all.orderedBy(key);
    }
    if (key == null || highest == null) {
      return List.of(all);
    }
    List<Query> queries = new ArrayList<>();
    queries.add(all.where(key.name(), "IS NULL", null));
    // Snap does not promise that a deletion moves updated_at.
    if (parent.kind() == Parent.Kind.AD_ACCOUNT && stream.table().field("deleted").isPresent()) {
      queries.add(all.where("deleted", "= ?", true).where(key.name(), "< ?", highest));
    }
    queries.add(all.where(key.name(), ">= ?", highest));
    return queries;
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // Both values come from the one type's parser.
  private void note(Field field, Comparable value) {
    // Only the database knows how its text sorts, so there the last row counts.
    if (highest == null || field.type() == ValueType.TEXT || value.compareTo(highest) > 0) {
      highest = value;
    }
  }

  @Override
  public void save() {
    if (!complete || (key == null && parent.kind() == Parent.Kind.NONE)) {
      return;
    }
    // Even a bookmark without a key counts: losing access to what was once read is a failure.
    ObjectNode bookmark = JsonNodeFactory.instance.objectNode();
    if (key != null && highest != null) {
      bookmark.put(KEY, key.name()).put(VALUE, safeValue(highest));
    }
    state.put(stream.id(), parent.id(), bookmark, key == null ? List.of() : stream.columns());
  }

  /** A row edited during the read may have been passed already, with a later one still to come. */
  private String safeValue(Comparable<?> value) {
    if (!(value instanceof OffsetDateTime time)) {
      return value.toString();
    }
    Instant latest = source.now().minus(CLOCK_MARGIN);
    return (time.toInstant().isAfter(latest) ? latest : time.toInstant()).toString();
  }
}
