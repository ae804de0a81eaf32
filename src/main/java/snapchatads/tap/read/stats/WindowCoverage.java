package snapchatads.tap.read.stats;

import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;

/**
 * Which days of a daily or hourly stream a run must read, and which have been read without a gap.
 * That run of days grows forwards from where the look-back starts, and backwards to an earlier
 * start date. Windows finish in any order, but join it only in turn.
 */
final class WindowCoverage {
  /** The ledger reaches at least this far back, so that the look-back can be raised to it. */
  private static final int LEAST_LEDGER_DAYS = 35;

  private final Deque<DayRange> forwards = new ArrayDeque<>();
  private final Deque<DayRange> backwards = new ArrayDeque<>();
  private final Set<DayRange> finished = new HashSet<>();
  private final int ledgerDays;
  private final @Nullable LocalDate firstInLedgerBefore;

  /** A start date that passes over days that were due again. They then no longer count as read. */
  private final @Nullable LocalDate skipsTo;

  private @Nullable DayRange read;

  /** The first day that was open in an earlier run, and has not been read again since. */
  private @Nullable LocalDate stillOpen;

  /** The first day that this run has found open. */
  private @Nullable LocalDate foundOpen;

  WindowCoverage(
      DayRange wanted,
      Granularity granularity,
      @Nullable DayRange before,
      @Nullable LocalDate firstOpenDay,
      int lookbackDays) {
    read = before;
    stillOpen = before == null ? null : firstOpenDay;
    ledgerDays = Math.max(LEAST_LEDGER_DAYS, lookbackDays);
    firstInLedgerBefore = before == null ? null : firstDue(before, ledgerDays);
    LocalDate due =
        before == null ? wanted.first() : before.from(firstDue(before, lookbackDays)).first();
    skipsTo = wanted.first().isAfter(due) ? wanted.first() : null;
    forwards.addAll(wanted.from(due).windows(granularity));
    if (before != null) {
      wanted.through(before.first().minusDays(1)).windows(granularity).forEach(backwards::addFirst);
    }
  }

  /** Those still to join, in their turn. */
  List<DayRange> windows() {
    return Stream.concat(forwards.stream(), backwards.stream()).toList();
  }

  void finished(DayRange window, @Nullable LocalDate firstOpenDay) {
    foundOpen = earlier(foundOpen, firstOpenDay);
    finished.add(window);
    while (finished.contains(forwards.peek())) {
      advanceOver(forwards.remove());
    }
    // An end date before the days that were read leaves a gap, and then these never join.
    while (read != null
        && finished.contains(backwards.peek())
        && backwards.element().last().plusDays(1).equals(read.first())) {
      read = read.span(backwards.remove());
    }
  }

  private void advanceOver(DayRange window) {
    DayRange joined = window.span(read);
    read = skipsTo == null ? joined : joined.from(skipsTo);
    if (stillOpen != null && !stillOpen.isAfter(window.last())) {
      stillOpen = window.last().equals(joined.last()) ? null : window.last().plusDays(1);
    }
  }

  @Nullable DayRange read() {
    return read;
  }

  @Nullable LocalDate firstOpenDay() {
    return earlier(stillOpen, foundOpen);
  }

  /** The day before which the ledger may forget, once there is one. */
  @Nullable LocalDate firstInLedger() {
    // Earlier windows that are still to come may need the days that later ones have left behind.
    return read == null || !backwards.isEmpty() ? firstInLedgerBefore : firstDue(read, ledgerDays);
  }

  private LocalDate firstDue(DayRange days, int lookbackDays) {
    LocalDate open = firstOpenDay();
    LocalDate back = days.last().minusDays(lookbackDays);
    return open != null && open.isBefore(back) ? open : back;
  }

  private static @Nullable LocalDate earlier(@Nullable LocalDate one, @Nullable LocalDate other) {
    return one == null || (other != null && other.isBefore(one)) ? other : one;
  }
}
