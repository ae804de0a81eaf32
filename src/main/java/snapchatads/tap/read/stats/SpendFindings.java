package snapchatads.tap.read.stats;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.DaySet;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.confirm.SpendDifference;
import snapchatads.confirm.SpendWarning;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.result.SyncResult;

/** Sums up what one stream's windows came to for an account, and says what is in doubt. */
final class SpendFindings {
  private static final String UNACCOUNTED =
      " Some of what the ads spent was not found under what they show, so no row of those days was taken away.";

  private final ReadContext context;
  private final StatsStream stream;
  private final DaySet hadSpend;
  private final Map<LocalDate, SpendDifference> differences = new TreeMap<>();
  private long daysRead;
  private int daysCompared;
  private long spend;
  private DaySet silentDays = DaySet.NONE;

  SpendFindings(StatsStream stream, DaySet hadSpend) {
    this.stream = stream;
    this.context = stream.context();
    this.hadSpend = hadSpend;
  }

  void add(DayRange window, WindowResult result) {
    result.differences().forEach(day -> differences.put(day.date(), day));
    daysRead += window.count();
    daysCompared += result.silent() ? 0 : result.compared().count();
    spend = Math.addExact(spend, result.spend());
    if (result.silent()) {
      DaySet read = context.stream().table().isSeries() ? DaySet.of(window) : hadSpend;
      silentDays = silentDays.and(hadSpend.within(read));
    }
  }

  void report() {
    SourceTable table = context.stream().table();
    Config config = context.config();
    double tolerance = config.get(Settings.SPEND_TOLERANCE);
    LocalDate today = stream.today();
    // Today's numbers move between two requests.
    List<SpendDifference> telling =
        differences.values().stream()
            .filter(
                day -> !table.isSeries() || day.date().isBefore(today) || day.streamSpend() == 0)
            .toList();
    List<SpendDifference> wrong =
        telling.stream().filter(day -> day.isFinal() && !day.isWithin(tolerance)).toList();
    double usual =
        Math.min(tolerance, config.without(Settings.SPEND_TOLERANCE).get(Settings.SPEND_TOLERANCE));
    List<SpendDifference> doubtful = telling.stream().filter(day -> !day.isWithin(usual)).toList();
    if (!silentDays.isEmpty()) {
      context.fail(silenceMessage());
    } else if (!wrong.isEmpty()) {
      context.fail(
          describe(wrong)
              + " No row of those days was taken away, and the next run reads them again. If the"
              + " account's levels really differ at Snap, raise spend_tolerance.");
    } else if (!doubtful.isEmpty()) {
      context.warn(describe(doubtful) + (table.habits().partial() ? UNACCOUNTED : ""));
    }
    if (daysRead > 0
        && table.isSeries()
        && table.dimension().isEmpty()
        && !table.habits().partial()
        && table.field("spend").isPresent()) {
      reconcile(telling);
    }
  }

  private void reconcile(List<SpendDifference> telling) {
    StreamParent account = context.parent();
    long missed =
        differences.values().stream()
            .mapToLong(day -> day.accountSpend() - day.streamSpend())
            .sum();
    BigDecimal total = SpendDifference.amount(spend + missed);
    DaySet old = stream.oldDays();
    List<SpendDifference> settled =
        telling.stream().filter(day -> day.isFinal() || old.contains(day.date())).toList();
    context
        .log()
        .spend()
        .add(
            new SyncResult.Spend(account.id(), account.name(), account.currency(), total),
            // Periods reach beyond the days that were asked for, so any daily stream wins.
            stream.granularity().isPeriod() ? 0 : daysRead,
            new SyncResult.Comparison(context.stream().id(), account.id(), daysCompared, settled));
  }

  private String describe(List<SpendDifference> days) {
    return SpendWarning.describe(
        context.stream().id(), context.parent().toString(), context.parent().currency(), days);
  }

  private String silenceMessage() {
    DayRange span = silentDays.span(context.parent().zone());
    String days = span.first() + ".." + span.last();
    return ("Snap now has no spend at all for %s%s, not even in the account's own figure. That looks"
            + " like an outage, so %s keeps its rows, and the next run tries again. If the spend was"
            + " really withdrawn, run once with --backfill %s --account %s.")
        .formatted(
            context.parent(),
            context.stream().table().isSeries()
                ? " on any finalized day of " + days + " that had some"
                : "",
            context.stream().id(),
            days,
            context.parent().id());
  }
}
