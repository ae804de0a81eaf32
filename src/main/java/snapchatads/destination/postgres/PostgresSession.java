package snapchatads.destination.postgres;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Level;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.slf4j.LoggerFactory;

/** One connection to the server, for one thread at a time. */
final class PostgresSession {
  private static final int COPY_BUFFER_BYTES = 64 * 1024;
  private static final int MOST_ATTEMPTS = 5;
  private static final String DEADLOCK = "40P01";

  /**
   * Each holds where the server has that setting and nobody has chosen a value. The keepalives end
   * the claims of a run whose machine has vanished. Compiling a wide statement would take seconds.
   */
  private static final String SETTINGS =
      """
      SELECT set_config(name, wanted, false)
      FROM pg_catalog.pg_settings JOIN (VALUES
        ('tcp_keepalives_idle', '30'), ('tcp_keepalives_interval', '10'),
        ('tcp_keepalives_count', '3'), ('tcp_user_timeout', '120000'),
        ('lock_timeout', '5min'), ('jit', 'off')) AS ours (name, wanted) USING (name)
      WHERE source = 'default'
      UNION ALL
      SELECT set_config(name, '0', false)
      FROM pg_catalog.pg_settings WHERE name = 'idle_session_timeout'
      """;

  /** What one transaction does. It may be run again. */
  interface TransactionBody {
    void run(PostgresSession session) throws SQLException, IOException;
  }

  interface ResultMapper<T> {
    T map(ResultSet row) throws SQLException, IOException;
  }

  private final Connection connection;

  PostgresSession(Properties properties) throws SQLException {
    Driver driver = new Driver();
    // It would print, in a format of its own, what it also throws.
    driver.getParentLogger().setLevel(Level.OFF);
    connection = Objects.requireNonNull(driver.connect("jdbc:postgresql://", properties));
    try {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      execute(SETTINGS);
      connection.setAutoCommit(false);
    } catch (SQLException e) {
      close();
      throw e;
    }
  }

  /** Commits all of it or nothing. The loser of a deadlock goes again. */
  synchronized void transact(TransactionBody body) throws SQLException, IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        body.run(this);
        connection.commit();
        return;
      } catch (SQLException | IOException | RuntimeException | Error e) {
        try {
          rollback();
        } catch (SQLException lost) {
          e.addSuppressed(lost);
        }
        if (attempt == MOST_ATTEMPTS
            || !(e instanceof SQLException sql && DEADLOCK.equals(sql.getSQLState()))) {
          throw e;
        }
      }
    }
  }

  void rollback() throws SQLException {
    connection.rollback();
  }

  void execute(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters).execute();
    }
  }

  <T> List<T> query(String sql, ResultMapper<T> mapper, Object... parameters)
      throws SQLException, IOException {
    List<T> results = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet rows = bind(statement, parameters).executeQuery()) {
      while (rows.next()) {
        results.add(mapper.map(rows));
      }
    }
    return results;
  }

  boolean holds(String condition, Object... parameters) throws SQLException, IOException {
    return query("SELECT " + condition, row -> row.getBoolean(1), parameters).get(0);
  }

  /** Waits for the other transactions that have named the same thing. */
  void takeTurn(String thing) throws SQLException {
    execute("SELECT pg_advisory_xact_lock(?, ?)", OwnTable.MARK.hashCode(), thing.hashCode());
  }

  void copy(String into, InputStream rows) throws SQLException, IOException {
    PGConnection postgres = connection.unwrap(PGConnection.class);
    postgres.getCopyAPI().copyIn("COPY " + into + " FROM STDIN", rows, COPY_BUFFER_BYTES);
  }

  private static PreparedStatement bind(PreparedStatement statement, Object[] parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    return statement;
  }

  /** Takes leave of the server. Only for a session that nobody is using. */
  void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      LoggerFactory.getLogger(PostgresSession.class).debug("A connection did not close.", e);
    }
  }

  /** Cuts the connection, so that a thread which waits on it goes on. */
  void abort() {
    try {
      connection.abort(Runnable::run);
    } catch (SQLException e) {
      LoggerFactory.getLogger(PostgresSession.class).debug("A connection was not cut.", e);
    }
  }
}
