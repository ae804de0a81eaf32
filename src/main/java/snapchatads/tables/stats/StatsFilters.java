package snapchatads.tables.stats;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.config.StatsRange;
import snapchatads.config.value.Attribution;
import snapchatads.support.InputException;
import snapchatads.tables.Filters;
import snapchatads.tables.Filters.Operator;
import snapchatads.tables.Scan;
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

  /** The days to read. A bound in the query takes the place of the one in the settings. */
  DayRange days(Account account) throws SnapException {
    ZoneId zone =
        Account.zone(
            account.timezone(),
            message -> new SnapException(SnapException.ErrorKind.FAILED, message));
    Instant now = scan.snapshot().now();
    DayRange possible = StatsRange.possible(zone, now);
    DayRange configured =
        StatsRange.configured(scan.snapshot().config(), zone, account.createdAt(), now);
    if (!report.granularity().isSeries()) {
      return report.granularity() == Granularity.TOTAL ? configured : possible;
    }
    List<LocalDate> firsts = new ArrayList<>();
    List<LocalDate> lasts = new ArrayList<>();
    for (Label label : List.of(Label.DATE, Label.START_TIME, Label.END_TIME)) {
      for (Filters.Filter filter : scan.filters().on(label.column())) {
        Operator operator = filter.operator();
        List<LocalDate> days =
            filter.values().stream().map(value -> day(label, operator, value, zone)).toList();
        if (operator != Operator.AT_MOST && operator != Operator.BELOW) {
          firsts.add(days.isEmpty() ? possible.last().plusDays(1) : Collections.min(days));
        }
        if (operator != Operator.AT_LEAST && operator != Operator.ABOVE && !days.isEmpty()) {
          lasts.add(Collections.max(days));
        }
      }
    }
    return possible
        .from(firsts.isEmpty() ? configured.first() : Collections.max(firsts))
        .through(lasts.isEmpty() ? configured.last() : Collections.min(lasts));
  }

  /** The day of the outermost row that can pass the condition. */
  private static LocalDate day(Label label, Operator operator, Object value, ZoneId zone) {
    int step = operator == Operator.ABOVE ? 1 : operator == Operator.BELOW ? -1 : 0;
    if (value instanceof LocalDate date) {
      return date.plusDays(step);
    }
    // A row's end is the first instant of the next one.
    return LocalDate.ofInstant(
        ((Instant) value).plusNanos(label == Label.END_TIME ? step - 1 : step), zone);
  }
}
