package snapchatads.destination;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.row.StreamColumn;

/**
 * Today's values of the text columns that depend on a row's entity alone, such as its name. Rows of
 * an entity that is not among these keep theirs.
 *
 * @param id the key that holds the entity's id
 * @param valuesById one value for each of {@code columns}
 */
public record Labels(
    StreamColumn id, List<StreamColumn> columns, Map<String, List<@Nullable String>> valuesById) {}
