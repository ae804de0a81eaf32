package snapchatads.destination.postgres;

import static java.util.Objects.requireNonNull;
import static snapchatads.destination.postgres.PostgresText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.Destination;
import snapchatads.destination.DestinationException;
import snapchatads.destination.Labels;
import snapchatads.destination.Slice;
import snapchatads.destination.SliceWriter;
import snapchatads.destination.StreamSchema;
import snapchatads.row.ViewDefinition;
import snapchatads.singer.State;
import snapchatads.support.DaemonThreads;
import snapchatads.support.NameMatcher;

/** A table for each stream, in one schema of a PostgreSQL database. */
public final class PostgresDestination implements Destination {
  /** The server takes a moment to notice that a run was killed. */
  private static final int CLAIM_ATTEMPTS = 10;

  private static final Duration CLAIM_PAUSE = Duration.ofMillis(100);

  private final Properties server;
  private final String schema;
  private final boolean demo;
  private final Clock clock;
  private final StateTable stateTable;
  private final State state = State.parse(MissingNode.getInstance());
  private final Map<StreamSchema, List<String>> parents = new LinkedHashMap<>();
  private final Map<StreamSchema, StreamTable> prepared = new ConcurrentHashMap<>();
  private List<ViewDefinition> views = List.of();

  /**
   * The bookmarks that the database has, by stream id and parent. A slice takes its parent's out,
   * since the state also says whether the parent has rows.
   */
  private final Map<List<String>, JsonNode> saved = new ConcurrentHashMap<>();

  /** Likewise those that had no rows when the run began, and so have none under earlier names. */
  private final Set<List<String>> beganEmpty = new HashSet<>();

  private @Nullable CompletableFuture<SessionPool> connected;
  private @Nullable RunClaims claims;

  /** Does not connect yet. The variables are the environment's. */
  public PostgresDestination(
      PostgresUrl url, String schema, Map<String, String> variables, boolean demo, Clock clock) {
    this.server = url.properties(variables);
    this.schema = schema;
    this.demo = demo;
    this.clock = clock;
    stateTable = new StateTable(schema);
  }

  /** Throws what a run would for the server, the role's rights or the streams' tables. */
  @Override
  public State tryOut(Map<StreamSchema, List<String>> parentIdsByStream) {
    parents.putAll(parentIdsByStream);
    SessionPool trial = new SessionPool(server);
    try {
      trial.transact(
          "use schema " + NameMatcher.shown(schema),
          session -> {
            enterSchema(session);
            new OwnTable(schema, "_tap_trial").createIfMissing(session, "", "ADD trial text");
            readState(session);
            session.rollback();
          });
    } finally {
      trial.close();
    }
    return state;
  }

  @Override
  public void start() {
    if (connected == null) {
      connected = CompletableFuture.supplyAsync(() -> new SessionPool(server), DaemonThreads.POOL);
    }
  }

  @Override
  public State open(Map<StreamSchema, List<String>> parentIdsByStream) {
    parents.putAll(parentIdsByStream);
    start();
    SessionPool pool = pool();
    RunClaims ours = new RunClaims(schema, pool.runId());
    pool.transact(
        "use schema " + NameMatcher.shown(schema),
        session -> {
          claim(session, ours);
          readState(session);
        });
    claims = ours;
    return state;
  }

  private void readState(PostgresSession session) throws SQLException, IOException {
    for (Map.Entry<StreamSchema, List<String>> each : parents.entrySet()) {
      TableDefinition table = define(session, each.getKey());
      if (!table.startsOver()) {
        stateTable.read(session, each.getKey(), table.table(), each.getValue(), state);
      }
      String id = each.getKey().id();
      each.getValue().forEach(parent -> saved.put(List.of(id, parent), state.bookmark(id, parent)));
    }
  }

  private void claim(PostgresSession session, RunClaims ours) throws SQLException, IOException {
    for (int attempt = 1; ; attempt++) {
      enterSchema(session);
      Optional<String> overlap = ours.claim(session, parents);
      if (overlap.isEmpty()) {
        return;
      } else if (attempt == CLAIM_ATTEMPTS) {
        throw new DestinationException(overlap.get(), null);
      }
      LockSupport.parkNanos(CLAIM_PAUSE.toNanos());
    }
  }

  /** Runs take turns to claim streams, and to make the schema, tables and columns. */
  private void enterSchema(PostgresSession session) throws SQLException, IOException {
    session.takeTurn(schema);
    // IF NOT EXISTS would need CREATE on the database even where the schema exists.
    if (!session.holds(
        "EXISTS (SELECT FROM pg_catalog.pg_namespace WHERE nspname = ?)",
        PostgresText.name(schema))) {
      session.execute("CREATE SCHEMA " + quoted(schema));
    }
    stateTable.createIfMissing(session);
  }

  private TableDefinition define(PostgresSession session, StreamSchema stream)
      throws SQLException, IOException {
    return new TableDefinition(session, schema, stream, requireNonNull(parents.get(stream)), demo);
  }

  @Override
  public void offerViews(List<ViewDefinition> offered) {
    views = offered;
  }

  @Override
  public void prepare(StreamSchema stream) {
    List<String> parentIds = requireNonNull(parents.get(stream));
    pool()
        .transact(
            "prepare " + new OwnTable(schema, stream.name()).place(),
            session -> {
              session.execute("SET LOCAL synchronous_commit = off");
              session.takeTurn(schema);
              TableDefinition table = define(session, stream);
              if (table.startsOver()) {
                stateTable.forget(session, stream);
              }
              table.apply(session);
              stateTable.beginRun(session, stream, parentIds);
              for (String parent : table.table().parentsWithoutRows(session, parentIds)) {
                beganEmpty.add(List.of(stream.id(), parent));
              }
              prepared.put(stream, table.table());
            });
  }

  @Override
  public SliceWriter begin(Slice slice) {
    StreamTable table = requireNonNull(prepared.get(slice.stream()));
    List<String> key = List.of(slice.stream().id(), slice.parentId());
    return new PostgresSliceWriter(slice, table, pool(), clock, () -> saved.remove(key));
  }

  @Override
  public void relabel(StreamSchema stream, String parentId, Labels labels) {
    StreamTable table = requireNonNull(prepared.get(stream));
    pool()
        .transact(
            "update the names in " + table.own().place(),
            session -> {
              session.execute("SET LOCAL synchronous_commit = off");
              List<String> ids = stateTable.replaceLabels(session, stream, parentId, labels);
              if (!ids.isEmpty()
                  && !labels.columns().isEmpty()
                  && !beganEmpty.contains(List.of(stream.id(), parentId))) {
                table.relabel(session, parentId, labels, ids);
              }
            });
  }

  @Override
  public void checkpoint() {
    pool().requireNoFailure();
    saveState();
  }

  @SuppressWarnings("ReferenceEquality") // A bookmark is never changed, only replaced.
  private void saveState() {
    prepared.forEach(
        (stream, table) -> {
          Map<String, JsonNode> changed = new TreeMap<>();
          for (String parent : requireNonNull(parents.get(stream))) {
            JsonNode bookmark = state.bookmark(stream.id(), parent);
            if (saved.put(List.of(stream.id(), parent), bookmark) != bookmark
                && bookmark.isObject()) {
              changed.put(parent, bookmark);
            }
          }
          if (!changed.isEmpty()) {
            pool()
                .transactNow(
                    "save the state",
                    session -> stateTable.save(session, stream, table, changed, state));
          }
        });
  }

  @Override
  public void finish(Set<StreamSchema> whole) {
    if (claims == null) {
      // A failure to connect has been told, or the run ended for another reason before that.
      CompletableFuture<?> unused =
          connected == null ? null : connected.thenAccept(SessionPool::close);
      return;
    }
    try {
      saveState();
      pool().transactNow("finish the run", claims::release);
      pool().transactNow("update the views", new OwnViews(schema, views)::update);
    } finally {
      pool().close();
    }
  }

  private SessionPool pool() {
    try {
      return requireNonNull(connected).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof DestinationException cause ? cause : e;
    }
  }
}
