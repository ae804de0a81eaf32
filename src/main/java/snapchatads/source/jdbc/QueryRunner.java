package snapchatads.source.jdbc;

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
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;
import snapchatads.source.schema.JdbcValues;
import snapchatads.source.schema.SourceException;
import snapchatads.source.schema.TypeMismatch;
import snapchatads.support.Chains;

/** Runs queries side by side, each on a connection of its own. All of the tap's reads pass here. */
public final class QueryRunner implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(QueryRunner.class);

  private static final int LONGEST_VALUE_SHOWN = 40;

  /** What is done with a borrowed connection. */
  public interface ConnectionWork<R> {
    R with(Connection connection) throws SQLException;
  }

  /** Takes one value for each column of the query, and says whether more rows are wanted. */
  public interface RowHandler {
    boolean take(@Nullable Object[] row);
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
  public List<MetadataRow> systemRows(String table) {
    checkCancelled();
    return use(
        connection -> {
          try (Statement statement = connection.createStatement()) {
            return MetadataRow.all(statement.executeQuery("SELECT * FROM " + table));
          }
        });
  }

  public List<MetadataRow> rows(Select query) {
    MetadataRow.Header header =
        new MetadataRow.Header(query.fields().stream().map(StreamColumn::name).toList());
    List<MetadataRow> rows = new ArrayList<>();
    forEach(query, row -> rows.add(new MetadataRow(header, Arrays.asList(row))))
        .forEach(warning -> LOG.warn(warning.getMessage()));
    return rows;
  }

  /** Lends a connection that nothing else uses meanwhile. */
  public <R> R use(ConnectionWork<R> work) {
    try {
      Connection pooled = idle.poll();
      Connection connection = pooled == null ? connector.connect() : pooled;
      try {
        return work.with(connection);
      } finally {
        connector.release(connection);
        idle.push(connection);
      }
    } catch (SQLException e) {
      throw connector.explain(e);
    }
  }

  /**
   * Streams a query's rows, and gives the driver's warnings.
   *
   * @param limit the most rows that the handler will want; 0 or {@code Long.MAX_VALUE} for all
   */
  public List<SQLWarning> read(Select query, long limit, RowHandler handler) {
    return use(
        connection -> {
          try (PreparedStatement statement =
              connection.prepareStatement(query.sql(connector::quote))) {
            running.add(statement);
            try {
              connector.prepare(statement, query.parameters());
              if (limit > 0 && limit <= Integer.MAX_VALUE && query.filter() == null) {
                statement.setMaxRows((int) limit);
              }
              stream(statement, query, handler);
              return Chains.warnings(statement.getWarnings());
            } finally {
              running.remove(statement);
            }
          }
        });
  }

  /** Streams all of a query's rows, and gives the driver's warnings. */
  public List<SQLWarning> forEach(Select query, Consumer<@Nullable Object[]> rows) {
    return read(
        query,
        0,
        row -> {
          rows.accept(row);
          return true;
        });
  }

  private void stream(PreparedStatement statement, Select query, RowHandler handler)
      throws SQLException {
    DataType[] types = query.fields().stream().map(StreamColumn::type).toArray(DataType[]::new);
    Select.RowFilter filter = query.filter();
    checkCancelled();
    try (ResultSet rows = statement.executeQuery()) {
      @Nullable Object[] row = new Object[types.length];
      for (checkCancelled(); rows.next(); checkCancelled()) {
        row = readRow(rows, query, types, row);
        if ((filter == null || filter.keeps(row)) && !handler.take(row)) {
          return;
        }
      }
    }
  }

  private static @Nullable Object[] readRow(
      ResultSet rows, Select query, DataType[] types, @Nullable Object[] above)
      throws SQLException {
    @Nullable Object[] row = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      try {
        row[i] = JdbcValues.read(types[i], rows, i + 1, above[i]);
      } catch (TypeMismatch e) {
        throw mismatch(query.fields().get(i), String.valueOf(rows.getString(i + 1)));
      }
    }
    return row;
  }

  private static SourceException mismatch(StreamColumn column, String value) {
    return new SourceException(
        "its column %s holds \"%s\", which is no %s. Deselect the column, or read a view that casts it to text."
            .formatted(
                column.name(),
                value.substring(0, Math.min(value.length(), LONGEST_VALUE_SHOWN)),
                column.type().name().toLowerCase(Locale.ROOT)));
  }

  private void checkCancelled() {
    if (cancelled) {
      throw new SourceException("The query was cancelled.");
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
