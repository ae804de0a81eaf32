package snapchatads.destination.postgres;

import static snapchatads.destination.postgres.PostgresText.literal;
import static snapchatads.destination.postgres.PostgresText.quoted;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.StoredLayout;
import snapchatads.destination.StreamSchema;
import snapchatads.destination.postgres.OwnTable.ExistingTable;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;
import snapchatads.support.NameMatcher;

/** What a stream's table must look like, and the way there from what the database has. */
final class TableDefinition {
  private final OwnTable table;
  private final StreamSchema stream;
  private final boolean demo;
  private final @Nullable ExistingTable existing;
  private final StoredLayout layout;
  private final List<StreamColumn> missing = new ArrayList<>();
  private boolean startsOver;

  /** Looks, and changes nothing. Refuses a table that cannot take the stream. */
  TableDefinition(
      PostgresSession session,
      String schema,
      StreamSchema stream,
      List<String> parents,
      boolean demo)
      throws SQLException, IOException {
    this.stream = stream;
    this.demo = demo;
    table = new OwnTable(schema, stream.name());
    existing = table.find(session).orElse(null);
    if (existing != null && existing.mark().path("demo").asBoolean() != demo) {
      throw table.refusal(
          "it holds %s rows, and the demo's are never mixed with real ones. Choose another destination_schema."
              .formatted(demo ? "real" : "invented"));
    }
    StoredLayout stored = existing == null ? null : stored(existing);
    layout = StoredLayout.of(stream, parents, stored, table.place());
    startsOver = existing == null;
    for (StreamColumn column : layout.columns()) {
      boolean ours = stored != null && stored.indexOf(column.name()) >= 0;
      if (existing == null || !existing.has(column.name())) {
        missing.add(column);
        startsOver |= ours;
      } else if (!ours) {
        throw table.refusal(
            "the tap did not make its column %s, and now needs that name. Rename the column."
                .formatted(NameMatcher.shown(column.name())));
      }
    }
  }

  /** Without the columns that someone has dropped and that nothing needs. */
  private StoredLayout stored(ExistingTable found) {
    StoredLayout marked = StoredLayout.parse(found.mark());
    List<String> needed = new ArrayList<>(marked.added());
    stream.columns().forEach(column -> needed.add(column.name()));
    return new StoredLayout(
        marked.columns().stream()
            .filter(column -> found.has(column.name()) || needed.contains(column.name()))
            .toList(),
        marked.keys(),
        marked.time(),
        marked.parent(),
        marked.removedAt(),
        marked.added());
  }

  StreamTable table() {
    return new StreamTable(table, layout);
  }

  /** Whether the table, or a column that was filled, is missing, so that no bookmark holds. */
  boolean startsOver() {
    return startsOver;
  }

  void apply(PostgresSession session) throws SQLException {
    List<String> statements = new ArrayList<>();
    if (existing == null) {
      statements.add(table.create(stream.description()));
    }
    List<String> additions = new ArrayList<>();
    missing.forEach(c -> additions.add("ADD " + quoted(c.name()) + " " + sqlType(c.type())));
    if (existing == null && !layout.keys().isEmpty()) {
      additions.add("ADD PRIMARY KEY (" + quoted("", layout.keys()) + ")");
    }
    if (!additions.isEmpty()) {
      statements.add("ALTER TABLE " + table.sql() + " " + String.join(", ", additions));
    }
    for (StreamColumn column : missing) {
      statements.add(
          "COMMENT ON COLUMN %s.%s IS %s"
              .formatted(table.sql(), quoted(column.name()), literal(column.description())));
    }
    List<String> scope =
        Stream.of(layout.parent(), layout.time()).filter(Objects::nonNull).toList();
    if (existing == null && !scope.isEmpty()) {
      statements.add("CREATE INDEX ON " + table.sql() + " (" + quoted("", scope) + ")");
    }
    if (existing == null
        || !existing.mark().path("columns").equals(layout.toJson().path("columns"))) {
      statements.add(table.mark(layout.toJson().put("demo", demo)));
    }
    if (!statements.isEmpty()) {
      session.execute(String.join(";", statements));
    }
  }

  private static String sqlType(DataType type) {
    return switch (type) {
      case TEXT -> "text";
      case JSON -> "jsonb";
      case BOOLEAN -> "boolean";
      case INTEGER -> "bigint";
      case DECIMAL -> "numeric";
      case INSTANT -> "timestamptz";
      case DATE -> "date";
      case BYTES -> "bytea";
    };
  }
}
