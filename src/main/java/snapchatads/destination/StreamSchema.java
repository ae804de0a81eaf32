package snapchatads.destination;

import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.row.StreamColumn;

/**
 * A stream as a destination sees it.
 *
 * @param id its name in the state
 * @param name its name in the destination
 * @param keys among the columns, as are the three that follow
 * @param parent holds the id of a row's parent; null if there are no parents or no such column
 * @param time for a series: the key that holds the instant at which a row starts
 * @param bookmark the column by which it is read incrementally
 * @param readWhole whether a run gives all its rows, so that a target may drop the others
 * @param keepsRemoved whether a row that the source no longer has is marked rather than deleted
 * @param perAccount whether its parents are accounts, which users may split among several jobs
 * @param personal whether its rows are about people, and so stay unreadable in work files
 */
public record StreamSchema(
    String id,
    String name,
    String description,
    List<StreamColumn> columns,
    List<StreamColumn> keys,
    @Nullable StreamColumn parent,
    @Nullable StreamColumn time,
    @Nullable StreamColumn bookmark,
    boolean readWhole,
    boolean keepsRemoved,
    boolean perAccount,
    boolean personal) {}
