package snapchatads.tables;

import org.jspecify.annotations.Nullable;
import snapchatads.api.SnapException;

/**
 * A share of a scan that can be read beside the others.
 *
 * @param parent whose rows these are, for messages: {@code account Acme (1f0c…)}
 * @param named whether the user asked for that parent, which makes Snap's refusal an error
 */
public record Part(String parent, boolean named, Reader reader) {
  /** Makes the part's requests and hands on its rows. */
  public interface Reader {
    void read(Rows rows) throws SnapException, InterruptedException;
  }

  /** Takes rows, and blocks while their reader lags. */
  public interface Rows {
    /** Takes a fresh array with one place for each column of the table; unused ones may be null. */
    void add(@Nullable Object[] row) throws InterruptedException;
  }
}
