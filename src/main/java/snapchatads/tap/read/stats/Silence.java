package snapchatads.tap.read.stats;

import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DaySet;
import snapchatads.calendar.Granularity;
import snapchatads.source.Source;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.AccountDay;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.ReadContext;

/**
 * Tells an outage in which Snap answers everything with nothing from a restatement: an account does
 * not lose all its spend on several finalized days at once.
 */
final class Silence {
  static final int LEAST_DAYS = 3;

  private final ReadContext context;
  private final DaySet hadSpend;
  private @Nullable Boolean verdict;

  /**
   * @param hadSpend those of the days being read on which an earlier run found spend
   */
  Silence(ReadContext context, DaySet hadSpend) {
    this.context = context;
    this.hadSpend = hadSpend;
  }

  DaySet hadSpend() {
    return hadSpend;
  }

  /** Asks for the account's own figure, so call it only when rows are missing or empty. */
  synchronized boolean holds() {
    if (verdict == null) {
      verdict = context.stream().table().isSeries() ? daysAreEmpty() : lifetimeIsEmpty();
    }
    return verdict;
  }

  private boolean daysAreEmpty() {
    if (hadSpend.count() < LEAST_DAYS) {
      return false;
    }
    Source source = context.source();
    List<AccountDay> finalized =
        hadSpend.windows(Granularity.DAY, context.parent().zone()).stream()
            .flatMap(
                days -> source.dialect().days(source.database(), context.parent(), days).stream())
            .filter(day -> day.isFinal() && hadSpend.contains(day.date()))
            .toList();
    return finalized.size() >= LEAST_DAYS && finalized.stream().allMatch(day -> day.spend() == 0);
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
