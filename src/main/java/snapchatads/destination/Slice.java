package snapchatads.destination;

import org.jspecify.annotations.Nullable;

/**
 * One read of a stream under a parent: all of it, what is new in it, or a window of time.
 *
 * @param parentId {@link #NO_PARENT} for a stream that is read in one go
 * @param grid for rows of numbers that the source may withdraw
 */
public record Slice(StreamSchema stream, String parentId, @Nullable RowGrid grid) {
  public static final String NO_PARENT = "all";
}
