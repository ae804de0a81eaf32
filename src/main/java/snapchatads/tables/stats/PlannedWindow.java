package snapchatads.tables.stats;

import java.util.List;
import snapchatads.api.error.SnapException;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.stats.fetch.WindowReader;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/**
 * One planned window of a stats table, and the reading of it.
 *
 * @param columns the names of all the table's columns, in order
 * @param query whose parent is the account
 */
record PlannedWindow(Scan scan, List<String> columns, StatsQuery query) {
  /** Hands on at least the rows under {@code parents}, or all rows if there are none. */
  void read(List<StatsQuery.StatsOwner> parents, Split.RowSink rows)
      throws SnapException, InterruptedException {
    if (query.days().isEmpty()) {
      return;
    }
    StatsQuery asked = query.withoutEarlyReach();
    StatsRowMapper layout = new StatsRowMapper(columns, scan, asked);
    StatsRow.Sink sink =
        row -> {
          if (!query.omitEmpty() || !row.isEmpty()) {
            rows.add(layout.of(row));
          }
        };
    new WindowReader(scan, asked, sink).read(parents);
  }
}
