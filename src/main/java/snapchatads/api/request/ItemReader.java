package snapchatads.api.request;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;

/**
 * Takes the items of one reply, straight from the socket. The reply may yet fail and be asked for
 * again, so a reader keeps what it reads to itself until its page is returned.
 */
public interface ItemReader {
  /**
   * Reads one item. An {@code IOException} counts as a broken reply, and a FAILED {@code
   * SnapException} as one that makes no sense: both are retried. A {@code SnapException} gives only
   * the cause, which may quote the reply; the caller gets it masked, with a next step.
   *
   * @param parser on the item's START_OBJECT; leave it on the matching END_OBJECT
   * @return a {@code next_link} found inside the item, or null
   */
  @Nullable String read(JsonParser parser) throws IOException, SnapException;

  /** The attempt failed: give up what was kept. */
  void discard();
}
