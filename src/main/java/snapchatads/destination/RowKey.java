package snapchatads.destination;

import java.util.List;

/**
 * Where a row of numbers stands in a {@link RowGrid}.
 *
 * @param dimension empty in a stream without one
 * @param bucket a day or an hour, counted from 1970; 0 where an entity has a single row
 */
public record RowKey(String id, List<String> dimension, long bucket) {}
