package snapchatads.destination.postgres;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.DestinationException;
import snapchatads.destination.postgres.PostgresSession.TransactionBody;
import snapchatads.support.DaemonThreads;
import snapchatads.support.Product;

/**
 * A run's few connections. Each holds the advisory lock that shows the run to be alive, and none is
 * ever opened again, so nothing can be written once other runs take this one for dead.
 */
final class SessionPool {
  private static final int WRITERS = 3;
  private static final int HEARTBEAT_SECONDS = 5;

  private final long runId = new SecureRandom().nextLong();
  private final PostgresErrors errors;
  private final List<PostgresSession> all = new CopyOnWriteArrayList<>();
  private final BlockingQueue<PostgresSession> idle = new ArrayBlockingQueue<>(WRITERS, true);
  private final AtomicReference<@Nullable DestinationException> failure = new AtomicReference<>();
  private final CountDownLatch closed = new CountDownLatch(1);

  /** Does only what is quick, so that its silence means that the server is gone. */
  private final PostgresSession control;

  SessionPool(Properties properties) {
    errors = new PostgresErrors(properties);
    try {
      control = connect(properties, "60");
      for (int i = 0; i < WRITERS; i++) {
        idle.add(connect(properties, "3600"));
      }
    } catch (SQLException | IOException e) {
      all.forEach(PostgresSession::close);
      throw errors.connecting(e);
    }
    DaemonThreads.start("postgres-heartbeat", this::watchServer);
  }

  private PostgresSession connect(Properties given, String timeoutSeconds)
      throws SQLException, IOException {
    Properties properties = new Properties();
    properties.put("ApplicationName", Product.NAME);
    properties.put("socketTimeout", timeoutSeconds);
    properties.put("socketFactory", KeepAliveSockets.class.getName());
    properties.put("tcpKeepAlive", "true");
    properties.put("assumeMinServerVersion", "10");
    properties.putAll(given);
    // The server gives a text parameter its type, and plans each statement for its own values.
    properties.put("stringtype", "unspecified");
    properties.put("prepareThreshold", "0");
    PostgresSession session = new PostgresSession(properties);
    all.add(session);
    session.transact(s -> s.execute("SELECT pg_advisory_lock_shared(?)", runId));
    return session;
  }

  long runId() {
    return runId;
  }

  /** Runs a transaction when a connection is free. {@code doing} completes "Cannot …". */
  void transact(String doing, TransactionBody body) {
    PostgresSession session;
    try {
      session = idle.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    try {
      requireNoFailure();
      session.transact(body);
    } catch (SQLException | IOException e) {
      throw failed(doing, e);
    } finally {
      idle.add(session);
    }
  }

  /** Runs a short transaction at once, even after another has failed. */
  void transactNow(String doing, TransactionBody body) {
    try {
      control.transact(body);
    } catch (SQLException | IOException e) {
      throw failed(doing, e);
    }
  }

  void requireNoFailure() {
    DestinationException first = failure.get();
    if (first != null) {
      throw first;
    }
  }

  /** The first failure stands for all, which mostly follow from it. */
  private RuntimeException failed(String doing, Exception cause) {
    DestinationException explained = errors.explain(doing, cause);
    DestinationException first = failure.compareAndExchange(null, explained);
    return first == null ? explained : first;
  }

  /** No timeout covers a write to a server that has stopped reading. */
  private void watchServer() throws InterruptedException {
    try {
      while (!closed.await(HEARTBEAT_SECONDS, SECONDS)) {
        transactNow("go on", session -> session.execute("SELECT 1"));
      }
    } catch (DestinationException e) {
      all.forEach(PostgresSession::abort);
    }
  }

  /** The server rolls back what is still under way. */
  void close() {
    closed.countDown();
    for (PostgresSession session : all) {
      if (idle.remove(session)) {
        session.close();
        idle.add(session);
      } else if (!session.equals(control)) {
        session.abort();
      }
    }
    synchronized (control) {
      control.close();
    }
  }
}
