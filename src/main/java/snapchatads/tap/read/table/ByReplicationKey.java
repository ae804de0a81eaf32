package snapchatads.tap.read.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.TimeSpan;
import snapchatads.json.Json;
import snapchatads.row.StreamColumn;
import snapchatads.row.ValueText;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;
import snapchatads.source.schema.TypeMismatch;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.read.Replication;
import snapchatads.tap.read.StreamReader;

/** Reads the rows whose replication key is at or past the bookmark. */
public record ByReplicationKey(SourceTable table, StreamColumn bookmarkColumn)
    implements Replication {
  private static final String KEY = "replication_key";
  private static final String VALUE = "replication_key_value";

  @Override
  public StreamReader newReader(ReadContext context) {
    return new NewRowsReader(context);
  }

  private final class NewRowsReader extends TableReader {
    private final ReplicationKey key;
    private final @Nullable Object bookmarked;
    private @Nullable Object highest;

    NewRowsReader(ReadContext context) {
      super(context);
      key = new ReplicationKey(bookmarkColumn, context.stream().columns().indexOf(bookmarkColumn));
      JsonNode bookmark = context.bookmark();
      if (bookmark.path(KEY).asText().equals(key.name())
          && bookmark.hasNonNull(VALUE)
          && context.hasSent(context.stream().columnNames())) {
        try {
          Object stored = key.parse(bookmark.path(VALUE).asText());
          highest = key.isInFuture(stored, context.source().now()) ? null : stored;
        } catch (TypeMismatch | IllegalArgumentException | DateTimeException e) {
          throw context.damagedBookmark();
        }
      }
      bookmarked = highest;
    }

    @Override
    void read() {
      // A new row may repeat the key of one that an earlier run sent.
      if (bookmarked != null && table.keyIsGuessed()) {
        KeyCheck keys = new KeyCheck(table, table.keys());
        queries(table.keys())
            .forEach(query -> context.source().database().forEach(query, keys::check));
      }
      super.read();
    }

    // One query for each condition: an OR would keep a driver from passing the parent on.
    @Override
    List<Select> narrow(Select unordered) {
      Select all = key.isSortedByDatabase() ? unordered.orderedBy(bookmarkColumn) : unordered;
      if (bookmarked == null) {
        return List.of(all);
      }
      if (!key.isSortedByDatabase() && !context.source().dialect().filtersBy(bookmarkColumn)) {
        return List.of(all.through(key.from(bookmarked)));
      }
      List<Select> queries = new ArrayList<>();
      queries.add(all.where(key.name(), "IS NULL", null));
      // Snap does not promise that a deletion moves updated_at.
      Optional<StreamColumn> deleted = table.field("deleted");
      if (context.parent().kind() == StreamParent.ParentKind.AD_ACCOUNT && deleted.isPresent()) {
        queries.add(
            all.where(deleted.get().name(), "= ?", true)
                .where(key.name(), "< ?", key.parameter(bookmarked)));
      }
      queries.add(all.where(key.name(), ">= ?", key.parameter(bookmarked)));
      return queries;
    }

    @Override
    void saw(@Nullable Object[] row) {
      highest = key.higher(highest, row);
    }

    @Override
    List<TimeSpan> replaced() {
      return bookmarked == null ? List.of(TimeSpan.ALL) : List.of();
    }

    @Override
    void saveBookmark() {
      ObjectNode bookmark = Json.object();
      if (highest != null) {
        bookmark
            .put(KEY, key.name())
            .put(VALUE, ValueText.of(key.notAfter(highest, context.source().now())));
      }
      context.saveBookmark(bookmark, context.stream().columnNames());
    }
  }
}
