package snapchatads.tap;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs queries side by side, each on a connection of its own. All of the tap's reads pass here. */
final class Database implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);

  interface Connector {
    Connection connect() throws SQLException;
  }

  /** Takes one value for each field of the query, and says whether more rows are wanted. */
  interface RowHandler<E extends Exception> {
    boolean take(@Nullable Object[] row) throws SQLException, E;
  }

  private final Connector connector;
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
  private final Set<Statement> running = ConcurrentHashMap.newKeySet();
  private volatile boolean cancelled;

  Database(Connector connector) throws SQLException {
    this.connector = connector;
    idle.push(connector.connect());
  }

  /** The named columns of a whole table, as text. */
  List<Row> rows(String table, String... columns) throws SQLException {
    List<Field> fields =
        Arrays.stream(columns).map(name -> new Field(name, ValueType.TEXT, "")).toList();
    return rows(Query.of(table, fields));
  }

  List<Row> rows(Query query) throws SQLException {
    List<String> columns = query.fields().stream().map(Field::name).toList();
    List<Row> rows = new ArrayList<>();
    read(query, 0, LOG::warn, row -> rows.add(new Row(columns, Arrays.asList(row))));
    return rows;
  }

  /** Streams a query's rows: at most {@code limit}, unless that is 0. */
  <E extends Exception> void read(
      Query query, long limit, Consumer<String> warnings, RowHandler<E> handler)
      throws SQLException, E {
    Connection pooled = idle.poll();
    Connection connection = pooled == null ? connector.connect() : pooled;
    try (PreparedStatement statement = connection.prepareStatement(query.sql(Database::quote))) {
      running.add(statement);
      try {
        List<Object> parameters = query.parameters();
        for (int i = 0; i < parameters.size(); i++) {
          statement.setObject(i + 1, parameters.get(i));
        }
        statement.setMaxRows(limit > Integer.MAX_VALUE ? 0 : (int) limit);
        stream(statement, query, handler);
        for (SQLWarning each = statement.getWarnings();
            each != null;
            each = each.getNextWarning()) {
          warnings.accept(String.valueOf(each.getMessage()));
        }
      } finally {
        running.remove(statement);
      }
    } finally {
      idle.push(connection);
    }
  }

  private <E extends Exception> void stream(
      PreparedStatement statement, Query query, RowHandler<E> handler) throws SQLException, E {
    ValueType[] types = query.fields().stream().map(Field::type).toArray(ValueType[]::new);
    checkCancelled();
    try (ResultSet rows = statement.executeQuery()) {
      for (checkCancelled(); rows.next(); checkCancelled()) {
        @Nullable Object[] row = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
          row[i] = types[i].read(rows, i + 1);
        }
        if (!handler.take(row)) {
          return;
        }
      }
    }
  }

  private static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private void checkCancelled() throws SQLException {
    if (cancelled) {
      throw new SQLException("The query was cancelled.", "57014");
    }
  }

  /** Makes running queries, and all later ones until {@link #resume}, fail soon. */
  void cancel() {
    cancelled = true;
    for (Statement statement : running) {
      try {
        statement.cancel();
      } catch (SQLException e) {
        LOG.debug("A statement had ended before it could be cancelled.", e);
      }
    }
  }

  void resume() {
    cancelled = false;
  }

  @Override
  public void close() throws SQLException {
    for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
      connection.close();
    }
  }
}
