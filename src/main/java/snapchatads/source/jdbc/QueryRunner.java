package snapchatads.source.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import snapchatads.source.schema.SourceColumn;
import snapchatads.source.schema.ValueType;

/** Runs queries side by side, each on a connection of its own. All of the tap's reads pass here. */
public final class QueryRunner implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(QueryRunner.class);

  private static final int LONGEST_VALUE_SHOWN = 40;

  public interface ConnectionWork<R, E extends Exception> {
    R with(Connection connection) throws SQLException, E;
  }

  /** Takes one value for each field of the query, and says whether more rows are wanted. */
  public interface RowHandler<E extends Exception> {
    boolean take(@Nullable Object[] row) throws SQLException, E;
  }

  private final ConnectionFactory connector;
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
  private final Set<Statement> running = ConcurrentHashMap.newKeySet();
  private volatile boolean cancelled;

  public QueryRunner(ConnectionFactory connector) throws SQLException {
    this.connector = connector;
    idle.push(connector.connect());
  }

  /** All of a system table, as text. Its name is not quoted, so its case does not matter. */
  public List<MetadataRow> systemRows(String table) throws SQLException {
    checkCancelled();
    return this.<List<MetadataRow>, RuntimeException>use(
        connection -> {
          try (Statement statement = connection.createStatement()) {
            return MetadataRow.all(statement.executeQuery("SELECT * FROM " + table));
          }
        });
  }

  public List<MetadataRow> rows(Select query) throws SQLException {
    MetadataRow.Header header =
        new MetadataRow.Header(query.fields().stream().map(SourceColumn::name).toList());
    List<MetadataRow> rows = new ArrayList<>();
    read(query, 0, LOG::warn, row -> rows.add(new MetadataRow(header, Arrays.asList(row))));
    return rows;
  }

  /** Lends a connection that nothing else uses meanwhile. */
  public <R, E extends Exception> R use(ConnectionWork<R, E> work) throws SQLException, E {
    Connection pooled = idle.poll();
    Connection connection = pooled == null ? connector.connect() : pooled;
    try {
      return work.with(connection);
    } catch (SQLException e) {
      throw connector.explain(e);
    } finally {
      connector.release(connection);
      idle.push(connection);
    }
  }

  /**
   * Streams a query's rows.
   *
   * @param limit the most rows that the handler will want; 0 or {@code Long.MAX_VALUE} for all
   */
  public <E extends Exception> void read(
      Select query, long limit, Consumer<String> warnings, RowHandler<E> handler)
      throws SQLException, E {
    this.<List<String>, E>use(own -> run(own, query, limit, handler)).forEach(warnings);
  }

  /** Gives the driver's warnings. */
  private <E extends Exception> List<String> run(
      Connection connection, Select query, long limit, RowHandler<E> handler)
      throws SQLException, E {
    try (PreparedStatement statement = connection.prepareStatement(query.sql(connector::quote))) {
      running.add(statement);
      try {
        connector.prepare(statement, query.parameters());
        if (limit > 0 && limit <= Integer.MAX_VALUE && query.sieve() == null) {
          statement.setMaxRows((int) limit);
        }
        stream(statement, query, handler);
        List<String> warnings = new ArrayList<>();
        for (SQLWarning each = statement.getWarnings();
            each != null;
            each = each.getNextWarning()) {
          warnings.add(String.valueOf(each.getMessage()));
        }
        return warnings;
      } finally {
        running.remove(statement);
      }
    }
  }

  private <E extends Exception> void stream(
      PreparedStatement statement, Select query, RowHandler<E> handler) throws SQLException, E {
    ValueType[] types = query.fields().stream().map(SourceColumn::type).toArray(ValueType[]::new);
    Select.RowFilter sieve = query.sieve();
    checkCancelled();
    try (ResultSet rows = statement.executeQuery()) {
      for (checkCancelled(); rows.next(); checkCancelled()) {
        @Nullable Object[] row = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
          try {
            row[i] = types[i].readStrictly(rows, i + 1);
          } catch (ValueType.TypeMismatch e) {
            throw misfit(query.fields().get(i), String.valueOf(rows.getString(i + 1)));
          }
        }
        if ((sieve == null || sieve.keeps(row)) && !handler.take(row)) {
          return;
        }
      }
    }
  }

  private static SQLException misfit(SourceColumn field, String value) {
    return new SQLDataException(
        ("its column %s holds \"%s\", which is no %s in JSON. Deselect the column, or read a view"
                + " that casts it to text.")
            .formatted(
                field.name(),
                value.substring(0, Math.min(value.length(), LONGEST_VALUE_SHOWN)),
                Objects.requireNonNullElse(field.type().format(), field.type().jsonType())));
  }

  private void checkCancelled() throws SQLException {
    if (cancelled) {
      throw new SQLException("The query was cancelled.", "57014");
    }
  }

  /** Makes running queries, and all later ones until {@link #resume}, fail soon. */
  public void cancel() {
    cancelled = true;
    for (Statement statement : running) {
      try {
        statement.cancel();
      } catch (SQLException e) {
        LOG.debug("A statement had ended before it could be cancelled.", e);
      }
    }
  }

  public void resume() {
    cancelled = false;
  }

  @Override
  public void close() throws SQLException {
    for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
      connection.close();
    }
  }
}
