package snapchatads.tap.read.stats;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.DaySet;
import snapchatads.calendar.Granularity;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.AccountDay;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.ReadContext;

/**
 * Tells an outage in which Snap answers everything with nothing from a restatement: an account does
 * not lose all its spend on several finalized days at once.
 */
final class Silence {
  private static final int LEAST_DAYS = 3;

  private final ReadContext context;
  private final StatsStream stream;
  private final DaySet hadSpend;
  private @Nullable DaySet silentDays;

  /**
   * @param hadSpend those of the days being read on which an earlier run found spend
   */
  Silence(StatsStream stream, DaySet hadSpend) {
    this.stream = stream;
    this.context = stream.context();
    this.hadSpend = hadSpend;
  }

  DaySet hadSpend() {
    return hadSpend;
  }

  /** Asks for the account's own figure, so call it only when rows are missing or empty. */
  synchronized boolean holds(DayRange window) {
    if (silentDays == null) {
      silentDays =
          context.stream().table().isSeries()
              ? emptiedDays()
              : lifetimeIsEmpty() ? DaySet.of(stream.possible()) : DaySet.NONE;
    }
    return window.dates().anyMatch(silentDays::contains);
  }

  /** An outage can begin or end during a long read, so each month is also judged alone. */
  private DaySet emptiedDays() {
    if (hadSpend.count() < LEAST_DAYS) {
      return DaySet.NONE;
    }
    // A reply that has no numbers may not say what is final either.
    DaySet old = stream.oldDays();
    List<AccountDay> all = new ArrayList<>();
    DaySet emptied = DaySet.NONE;
    for (DayRange month : hadSpend.windows(Granularity.DAY, context.parent().zone())) {
      List<AccountDay> finalized =
          stream.days(month).stream()
              .filter(day -> day.isFinal() || old.contains(day.date()))
              .filter(day -> hadSpend.contains(day.date()))
              .toList();
      all.addAll(finalized);
      emptied = areEmpty(finalized) ? emptied.and(DaySet.of(month)) : emptied;
    }
    return areEmpty(all) ? DaySet.of(stream.possible()) : emptied;
  }

  private static boolean areEmpty(List<AccountDay> days) {
    return days.size() >= LEAST_DAYS && days.stream().allMatch(day -> day.spend() == 0);
  }

  /** Totals do not say how many days they stood for. */
  private boolean lifetimeIsEmpty() {
    if (hadSpend.isEmpty()) {
      return false;
    }
    SourceTable lifetime = context.source().require("ad_account_stats_lifetime", "spend");
    Select spend = Select.of(lifetime, lifetime.field("spend").stream().toList(), context.parent());
    return context.source().database().rows(spend).stream()
        .allMatch(row -> row.number("spend") == 0);
  }
}
