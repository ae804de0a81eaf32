package snapchatads.tables;

import org.jspecify.annotations.Nullable;
import snapchatads.accounts.MissingRole;
import snapchatads.api.error.SnapException;

/**
 * A share of a scan that can be read beside the others.
 *
 * @param parent whose rows these are, for messages: {@code account Acme (1f0c…)}
 * @param named whether the user asked for that parent, which makes Snap's refusal an error
 */
public record Split(String parent, boolean named, SplitReader reader) {
  public boolean isRefusalExcused(boolean gaveRows) {
    return MissingRole.excusesRefusal(named, gaveRows);
  }

  /** Makes the part's requests and hands on its rows. */
  public interface SplitReader {
    void read(RowSink rows) throws SnapException, InterruptedException;
  }

  /** Takes rows, and blocks while their reader lags. */
  public interface RowSink {
    /** Takes a fresh array with one place for each column of the table; unused ones may be null. */
    void add(@Nullable Object[] row) throws InterruptedException;

    /**
     * Hands on the rows so far, for a reader whose next ones cost a request that a LIMIT may save.
     */
    default void flush() throws InterruptedException {}
  }
}
