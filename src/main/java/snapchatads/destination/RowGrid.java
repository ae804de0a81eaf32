package snapchatads.destination;

import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The places that a slice's rows can take. A destination that cannot delete needs them to overwrite
 * a withdrawn row with zeros.
 */
public interface RowGrid {
  /** Names what a key is made of. Keys of another shape mean nothing here. */
  String shape();

  long firstBucket();

  /** The first bucket after the slice. */
  long endBucket();

  RowKey keyOf(@Nullable Object[] row);

  Instant start(long bucket);

  @Nullable Object[] zeroRow(RowKey key);

  /** Names the rows that the destination may hold although it has no record of them. */
  void findUnrecorded(Consumer<RowKey> keys);

  /** Whether the buckets once began at other instants, so that older rows have other keys. */
  boolean hasFormerKeys();

  /** The zeros for a row as it was keyed then; null if there was none, or its key is in use. */
  @Nullable Object @Nullable [] formerZeroRow(RowKey key);
}
