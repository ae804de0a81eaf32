package snapchatads.destination.postgres;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import snapchatads.destination.Slice;
import snapchatads.destination.StreamSchema;
import snapchatads.support.NameMatcher;

/**
 * Which run loads which streams for which parents. A claim is a row, since the server has room for
 * only a few thousand locks, and it counts for as long as its run holds one advisory lock.
 */
final class RunClaims {
  private final OwnTable table;
  private final long runId;

  RunClaims(String schema, long runId) {
    this.table = new OwnTable(schema, "_tap_runs");
    this.runId = runId;
  }

  /** Claims all, or nothing and says what stands in the way. The caller has the schema's turn. */
  Optional<String> claim(PostgresSession session, Map<StreamSchema, List<String>> parentsByStream)
      throws SQLException, IOException {
    table.createIfMissing(
        session,
        "The streams that runs of tap-snapchat-ads are loading now.",
        "ADD run bigint, ADD stream text, ADD parents text[], ADD server_process integer,"
            + " ADD PRIMARY KEY (run, stream)");
    // The lock of a run is free only when the last of its connections has ended.
    session.execute(
        "DELETE FROM " + table.sql() + " WHERE run = ? OR pg_try_advisory_xact_lock(run)", runId);
    // Runs that split the accounts all read the other streams, and take turns slice by slice.
    boolean hasAccounts = parentsByStream.keySet().stream().anyMatch(StreamSchema::perAccount);
    for (Map.Entry<StreamSchema, List<String>> each : parentsByStream.entrySet()) {
      if (each.getKey().perAccount() || !hasAccounts) {
        session.execute(
            "INSERT INTO " + table.sql() + " VALUES (?, ?, ?, pg_backend_pid())",
            runId,
            PostgresText.name(each.getKey().name()),
            each.getValue().toArray(String[]::new));
      }
    }
    Optional<String> overlap =
        session
            .query(
                """
                SELECT stream, parent, theirs.server_process
                FROM %s ours JOIN %1$s theirs USING (stream), unnest(ours.parents) parent
                WHERE ours.run = ? AND theirs.run <> ours.run AND parent = ANY (theirs.parents)
                LIMIT 1
                """
                    .formatted(table.sql()),
                row -> describe(row.getString(1), row.getString(2), row.getInt(3)),
                runId)
            .stream()
            .findFirst();
    if (overlap.isPresent()) {
      session.rollback();
    }
    return overlap;
  }

  private String describe(String stream, String parent, int serverProcess) {
    return ("Another run is loading %s%s (server process %d). Wait until it ends, or give each"
            + " run accounts or streams of its own.")
        .formatted(
            new OwnTable(table.schema(), stream).place(),
            parent.equals(Slice.NO_PARENT) ? "" : " for " + NameMatcher.shown(parent),
            serverProcess);
  }

  void release(PostgresSession session) throws SQLException {
    session.execute("DELETE FROM " + table.sql() + " WHERE run = ?", runId);
  }
}
