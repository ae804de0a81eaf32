package snapchatads.destination.postgres;

import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.DestinationException;
import snapchatads.destination.Slice;
import snapchatads.destination.SliceWriter;
import snapchatads.destination.TimeSpan;

/** Collects a slice, and commits it in one transaction. */
final class PostgresSliceWriter implements SliceWriter {
  private final Slice slice;
  private final StreamTable table;
  private final SessionPool pool;
  private final Clock clock;
  private final Runnable committed;
  private final UnaryOperator<@Nullable Object[]> stored;
  private final CopyRows rows;

  PostgresSliceWriter(
      Slice slice, StreamTable table, SessionPool pool, Clock clock, Runnable committed) {
    this.slice = slice;
    this.table = table;
    this.pool = pool;
    this.clock = clock;
    this.committed = committed;
    stored = table.layout().rowsOf(slice);
    rows = new CopyRows(table.layout());
  }

  @Override
  public void write(@Nullable Object[] row) {
    try {
      rows.add(stored.apply(row));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void finish(List<TimeSpan> replaced) {
    if (rows.isEmpty() && replaced.isEmpty()) {
      return;
    }
    pool.transact(
        "load into " + table.own().place(),
        session -> {
          // The log is written in order, so the commit of the state makes these rows last too.
          session.execute("SET LOCAL synchronous_commit = off");
          if (!slice.stream().perAccount()) {
            session.takeTurn(table.own().sql() + slice.parentId());
          }
          table.load(session, slice.parentId(), rows, replaced, clock.instant());
        });
    committed.run();
  }

  @Override
  public void close() {
    try {
      rows.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static DestinationException failure(IOException cause) {
    return new DestinationException(
        "Cannot use a temporary file in %s (%s). Free some space, or set java.io.tmpdir."
            .formatted(System.getProperty("java.io.tmpdir"), cause.getMessage()),
        cause);
  }
}
