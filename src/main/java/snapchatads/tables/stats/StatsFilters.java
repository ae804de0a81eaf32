package snapchatads.tables.stats;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.DaySet;
import snapchatads.calendar.Granularity;
import snapchatads.config.StatsRange;
import snapchatads.config.value.Attribution;
import snapchatads.support.InputException;
import snapchatads.tables.AllowedValues.AllowedTimes;
import snapchatads.tables.Scan;
import snapchatads.tables.accounts.AccountList;
import snapchatads.tables.accounts.EntityNames;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.stats.StatsColumns.Label;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;

/** What a query's conditions mean for the requests of a stats table. */
record StatsFilters(ReportDefinition report, Scan scan) {
  /** With more ids than this, one request for the whole account is the shorter way. */
  private static final int MOST_PARENTS = 3;

  /** The columns that hold ids, the narrowest first. */
  Map<String, Level> idColumns() {
    Map<String, Level> columns = new LinkedHashMap<>();
    columns.put(Label.ID.column(), report.level());
    for (Level level : List.of(Level.AD_SQUAD, Level.CAMPAIGN, Level.AD_ACCOUNT)) {
      columns.put(level.idColumn(), level);
    }
    return columns;
  }

  /** The account's entities that the query is confined to; none if it is not. */
  List<StatsQuery.StatsOwner> parents(Account account) throws SnapException, InterruptedException {
    for (Map.Entry<String, Level> column : idColumns().entrySet()) {
      Level level = column.getValue();
      Set<String> ids = scan.filters().texts(column.getKey()).orElse(Set.of());
      // An id from another account would bring that account's numbers.
      if (level != Level.AD_ACCOUNT
          && !ids.isEmpty()
          && ids.size() <= MOST_PARENTS
          && EntityNames.of(scan.snapshot(), account, level).ids().containsAll(ids)) {
        return ids.stream().map(id -> new StatsQuery.StatsOwner(level, id)).toList();
      }
    }
    return List.of();
  }

  /** The report's own settings, or each combination that the query names. */
  List<Attribution> attributions() {
    Attribution own = report.attribution();
    List<Attribution> all = new ArrayList<>();
    for (String swipe : values(Label.SWIPE_UP_ATTRIBUTION_WINDOW, own.swipeUpWindow())) {
      for (String view : values(Label.VIEW_ATTRIBUTION_WINDOW, own.viewWindow())) {
        for (String time : values(Label.ACTION_REPORT_TIME, own.actionReportTime())) {
          Attribution attribution = new Attribution(swipe, view, time);
          if (!attribution.problems().isEmpty()) {
            throw new InputException(attribution.problems());
          }
          all.add(attribution);
        }
      }
    }
    return all;
  }

  private Set<String> values(Label label, String otherwise) {
    return scan.filters().texts(label.column()).orElse(Set.of(otherwise));
  }

  /** From the first to the last of these days that pass the conditions. */
  DayRange days(DayRange all) {
    return daysOf(all, this::passes).span(all.zone());
  }

  /** The days of each request. */
  List<DayRange> windows(Account account) throws SnapException {
    DayRange all = tableDays(account);
    if (!report.granularity().isSeries()) {
      DayRange days = report.granularity() == Granularity.TOTAL ? totalDays(account, all) : all;
      return days.isEmpty() ? List.of() : List.of(days);
    }
    if (report.granularity().isPeriod()) {
      return all.windows(report.granularity()).stream()
          .filter(period -> passes(period.widened(report.granularity())))
          .toList();
    }
    return daysOf(all, this::passes).windows(report.granularity(), all.zone());
  }

  DayRange tableDays(Account account) throws SnapException {
    ZoneId zone = AccountList.zone(account.timezone());
    Instant now = scan.snapshot().now();
    // Totals may be asked for from any day, as a month's are for an account made in its middle.
    boolean chosen = report.granularity() == Granularity.TOTAL && isBounded(Label.START_TIME);
    Instant created = chosen ? null : account.createdAt();
    return report.granularity() == Granularity.LIFETIME
        ? StatsRange.possible(zone, now)
        : StatsRange.configured(scan.snapshot().config(), zone, created, now)
            .widened(report.granularity(), now);
  }

  private static DaySet daysOf(DayRange all, Predicate<DayRange> which) {
    return DaySet.of(all.dates().filter(date -> which.test(all.only(date))));
  }

  // A row's end is the first instant of the next one.
  private boolean passes(DayRange row) {
    return !row.isEmpty()
        && times(Label.DATE).contains(AllowedTimes.midnight(row.first()))
        && times(Label.START_TIME).anyBetween(row.start(), row.end().minusNanos(1))
        && times(Label.END_TIME).anyBetween(row.start().plusNanos(1), row.end());
  }

  /** The whole days that the bounds enclose. The one row that covers them must pass the bounds. */
  private DayRange totalDays(Account account, DayRange all) {
    AllowedTimes starts = times(Label.START_TIME);
    AllowedTimes ends = times(Label.END_TIME);
    if (!isBounded(Label.START_TIME) && !isBounded(Label.END_TIME)) {
      return all;
    }
    if (starts.ranges().size() == 1 && ends.ranges().size() == 1) {
      Predicate<DayRange> isEnclosed =
          day ->
              !day.start().isBefore(starts.ranges().get(0).first())
                  && !day.end().isAfter(ends.ranges().get(0).last())
                  && (isBounded(Label.END_TIME) || starts.contains(day.start()))
                  && (isBounded(Label.START_TIME) || ends.contains(day.end()));
      DayRange days = daysOf(all, isEnclosed).span(all.zone());
      if (!days.isEmpty() && starts.contains(days.start()) && ends.contains(days.end())) {
        return days;
      }
    }
    throw new InputException(
        ("%s has totals for one range of whole days, which for %s lie from %s and begin at midnight"
                + " in %s. Enclose one such range, as in start_time >= '2026-03-01 00:00:00-08:00'"
                + " AND end_time <= '2026-04-01 00:00:00-07:00'.")
            .formatted(report.name(), account.label(), all, all.zone()));
  }

  private boolean isBounded(Label label) {
    return scan.filters().byColumn().containsKey(label.column());
  }

  private AllowedTimes times(Label label) {
    return scan.filters().times(label.column());
  }
}
