package snapchatads.tap.read;

import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import snapchatads.singer.MessageWriter;
import snapchatads.singer.RecordWriter;
import snapchatads.source.jdbc.QueryRunner;
import snapchatads.source.jdbc.Select;

/**
 * Sends a job's rows as records, within the stream's limit.
 *
 * @param allowance the rows that the stream may still send, shared by all its jobs
 * @param sent the rows that the job has sent
 */
public record SliceOutput(
    QueryRunner database,
    MessageWriter out,
    SelectedStream stream,
    @Nullable Long version,
    AtomicLong allowance,
    AtomicLong sent,
    Consumer<String> warnings) {

  /** Turns each row of a query into any number of records. */
  public interface RowMapper {
    void take(@Nullable Object[] row, Records records) throws SQLException, IOException;
  }

  /** Takes the stream's columns in their order; further values are ignored. */
  public interface Records {
    void send(@Nullable Object[] row) throws IOException;
  }

  /** When this returns, the records have been written, and a STATE may cover them. */
  public void copy(Select query, RowMapper rows) throws SQLException, IOException {
    long limit = allowance.get();
    if (limit <= 0) {
      return;
    }
    try (RecordWriter writer = out.records(stream.outputName(), stream.columns(), version)) {
      Records records =
          row -> {
            if (allowance.getAndDecrement() > 0) {
              writer.write(row);
              sent.incrementAndGet();
            }
          };
      database.<IOException>read(
          query,
          limit,
          warnings,
          row -> {
            rows.take(row, records);
            return allowance.get() > 0;
          });
    }
  }
}
