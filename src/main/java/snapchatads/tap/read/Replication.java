package snapchatads.tap.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.row.StreamColumn;

/** A way of keeping a stream up to date: whole, by a key, or window by window. */
public interface Replication {
  /** The column by which rows are read incrementally. */
  default @Nullable StreamColumn bookmarkColumn() {
    return null;
  }

  /** Adds what a catalog says of the stream's replication. */
  default void describe(ObjectNode metadata) {
    ArrayNode keys = metadata.putArray("valid-replication-keys");
    Optional.ofNullable(bookmarkColumn()).ifPresent(key -> keys.add(key.name()));
    metadata.put("forced-replication-method", "INCREMENTAL");
  }

  StreamReader newReader(ReadContext context);

  /** Empty if the stream has no days to read again. */
  default Optional<Replication> forBackfill() {
    return Optional.empty();
  }

  /** Whether a first run without a row means that something is set up wrongly. */
  default boolean expectsRows() {
    return false;
  }

  /** Whether its reads need the parent's lists, and so had better start after those. */
  default boolean needsLists() {
    return false;
  }

  /** Whether a run that could read the parent left this bookmark. */
  default boolean wasRead(JsonNode bookmark) {
    return bookmark.isObject();
  }
}
