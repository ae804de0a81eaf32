package snapchatads.destination;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the rows of one slice, on one thread. */
public interface SliceWriter extends AutoCloseable {
  /**
   * Takes over a value for each of the stream's columns, and ignores any further ones. A row
   * replaces an earlier one with its key; no key comes twice in a slice.
   */
  void write(@Nullable Object[] row);

  /**
   * Says that all rows have come.
   *
   * @param replaced where the slice's rows are all that the parent has, so that any others go.
   *     Empty if the slice only adds and updates
   */
  void finish(List<TimeSpan> replaced);

  /** Without {@link #finish}, gives the slice up. */
  @Override
  void close();
}
