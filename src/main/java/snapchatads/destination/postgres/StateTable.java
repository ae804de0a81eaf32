package snapchatads.destination.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import snapchatads.destination.Labels;
import snapchatads.destination.StreamSchema;
import snapchatads.json.Json;
import snapchatads.singer.State;

/** The state, as a row for each stream and parent, so that a run writes only its own part. */
final class StateTable {
  private final OwnTable table;

  private record SavedBookmark(String parent, JsonNode bookmark, JsonNode columns) {}

  StateTable(String schema) {
    table = new OwnTable(schema, "_tap_state");
  }

  void createIfMissing(PostgresSession session) throws SQLException, IOException {
    table.createIfMissing(
        session,
        "How far tap-snapchat-ads has read each stream. Delete a row to have it read again.",
        """
        ADD stream text, ADD parent text, ADD bookmark json, ADD columns json, ADD has_rows boolean,
        ADD labels bytea, ADD runs_since_labels integer, ADD PRIMARY KEY (stream, parent)
        """);
  }

  /** Forgets those of the parents that had rows and now have none, and reads all that remain. */
  void read(
      PostgresSession session,
      StreamSchema stream,
      StreamTable rows,
      List<String> parents,
      State into)
      throws SQLException, IOException {
    session.execute(
        "DELETE FROM %s s WHERE stream = ? AND parent = ANY (?) AND has_rows AND NOT %s"
            .formatted(table.sql(), rows.parentHasRows("s.parent")),
        key(stream),
        parents.toArray(String[]::new));
    for (SavedBookmark saved :
        session.query(
            "SELECT parent, bookmark, columns FROM %s WHERE stream = ? AND bookmark IS NOT NULL AND columns IS NOT NULL"
                .formatted(table.sql()),
            row ->
                new SavedBookmark(
                    row.getString(1),
                    OwnTable.json(row.getString(2)),
                    OwnTable.json(row.getString(3))),
            key(stream))) {
      if (saved.bookmark() instanceof ObjectNode bookmark) {
        List<String> columns = saved.columns().valueStream().map(JsonNode::asText).toList();
        into.put(stream.id(), saved.parent(), bookmark, columns);
      }
    }
  }

  void forget(PostgresSession session, StreamSchema stream) throws SQLException {
    session.execute("DELETE FROM " + table.sql() + " WHERE stream = ?", key(stream));
  }

  void save(
      PostgresSession session,
      StreamSchema stream,
      StreamTable rows,
      Map<String, JsonNode> byParent,
      State state)
      throws SQLException {
    session.execute(
        """
        INSERT INTO %s (stream, parent, bookmark, columns, has_rows)
        SELECT ?, s.*, %s FROM unnest(?::text[], ?::json[], ?::json[]) AS s (parent) ORDER BY 2
        ON CONFLICT (stream, parent) DO UPDATE
        SET bookmark = excluded.bookmark, columns = excluded.columns, has_rows = excluded.has_rows
        """
            .formatted(table.sql(), rows.parentHasRows("s.parent")),
        key(stream),
        byParent.keySet().toArray(String[]::new),
        byParent.values().stream().map(Json::text).toArray(String[]::new),
        byParent.values().stream().map(each -> columns(state, each)).toArray(String[]::new));
  }

  private static String columns(State state, JsonNode bookmark) {
    ArrayNode names = Json.array();
    new TreeSet<>(state.columns(bookmark)).forEach(names::add);
    return Json.text(names);
  }

  /** Notes that rows may now be written with other labels than the saved ones. */
  void beginRun(PostgresSession session, StreamSchema stream, List<String> parents)
      throws SQLException {
    session.execute(
        """
        UPDATE %s SET runs_since_labels = runs_since_labels + 1
        WHERE stream = ? AND parent = ANY (?) AND labels IS NOT NULL
        """
            .formatted(table.sql()),
        key(stream),
        parents.toArray(String[]::new));
  }

  /**
   * Saves the labels' digests, and gives the ids whose rows may have other labels. After a run that
   * did not get this far, that is every id.
   */
  List<String> replaceLabels(
      PostgresSession session, StreamSchema stream, String parent, Labels labels)
      throws SQLException, IOException {
    LabelDigests digests = new LabelDigests(labels);
    List<byte[]> saved =
        session.query(
            "SELECT labels FROM %s WHERE stream = ? AND parent = ? AND runs_since_labels <= 1"
                .formatted(table.sql()),
            row -> row.getBytes(1),
            key(stream),
            parent);
    session.execute(
        """
        INSERT INTO %s (stream, parent, labels, runs_since_labels) VALUES (?, ?, ?, 0)
        ON CONFLICT (stream, parent) DO UPDATE SET labels = excluded.labels, runs_since_labels = 0
        """
            .formatted(table.sql()),
        key(stream),
        parent,
        digests.packed());
    return digests.idsNotIn(saved.isEmpty() ? new byte[0] : saved.get(0));
  }

  /** The table's name, since a bookmark says what that table holds. */
  private static String key(StreamSchema stream) {
    return PostgresText.name(stream.name());
  }
}
