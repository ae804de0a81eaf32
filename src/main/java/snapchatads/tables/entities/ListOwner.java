package snapchatads.tables.entities;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.tables.lists.RawEntity;

/**
 * What one part of a scan is listed under.
 *
 * @param named whether the user asked for it
 * @param ids its own id and those above it, by column
 * @param item what Snap says of it, if it is an entity
 */
record ListOwner(String label, boolean named, Map<String, String> ids, @Nullable RawEntity item) {}
