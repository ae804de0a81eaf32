package snapchatads.tables.stats.fetch;

import org.jspecify.annotations.Nullable;
import snapchatads.calendar.Granularity;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.stats.model.Dimension;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;

/** Requests of one shape differ only in their days and metrics, so Snap treats them alike. */
record RequestShape(
    String accountId,
    Level parent,
    Level level,
    Granularity granularity,
    @Nullable Dimension dimension) {
  static RequestShape of(StatsQuery query) {
    ReportDefinition report = query.report();
    return new RequestShape(
        query.accountId(),
        query.parent().level(),
        report.level(),
        report.granularity(),
        report.dimension());
  }
}
