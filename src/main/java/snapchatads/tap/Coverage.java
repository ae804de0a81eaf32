package snapchatads.tap;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.Days;
import snapchatads.calendar.Granularity;

/**
 * Which days a stats job must read, and which it has read without a gap. That run of days grows
 * forwards from where the look-back starts, and backwards to an earlier start date.
 */
final class Coverage {
  private final boolean skipsDueDays;
  private final Days forwards;
  private final Days backwards;
  private final Map<LocalDate, Days> doneByFirst = new HashMap<>();
  private final Map<LocalDate, Days> doneByLast = new HashMap<>();
  private @Nullable Days read;
  private LocalDate next;

  /** The first day that was open in an earlier run, and has not been read again since. */
  private @Nullable LocalDate stillOpen;

  private @Nullable LocalDate foundOpen;

  Coverage(Days wanted, @Nullable Days before, @Nullable LocalDate firstOpenDay, int lookbackDays) {
    read = before;
    stillOpen = before == null ? null : firstOpenDay;
    LocalDate due =
        before == null ? wanted.first() : before.from(firstDue(before, lookbackDays)).first();
    forwards = wanted.from(due);
    skipsDueDays = forwards.first().isAfter(due);
    backwards =
        wanted.through(before == null ? wanted.first().minusDays(1) : before.first().minusDays(1));
    next = forwards.first();
  }

  List<Days> windows(Granularity granularity) {
    List<Days> earlier = new ArrayList<>(backwards.windows(granularity));
    Collections.reverse(earlier);
    return Stream.concat(forwards.windows(granularity).stream(), earlier.stream()).toList();
  }

  void done(Days window, @Nullable LocalDate firstOpenDay) {
    foundOpen = earlier(foundOpen, firstOpenDay);
    if (window.first().isBefore(forwards.first())) {
      doneByLast.put(window.last(), window);
      while (read != null && doneByLast.containsKey(read.first().minusDays(1))) {
        read =
            new Days(
                doneByLast.remove(read.first().minusDays(1)).first(), read.last(), read.zone());
      }
      return;
    }
    doneByFirst.put(window.first(), window);
    for (Days joins = doneByFirst.remove(next); joins != null; joins = doneByFirst.remove(next)) {
      advanceOver(joins);
    }
  }

  private void advanceOver(Days window) {
    if (read == null) {
      read = window;
    } else if (skipsDueDays) {
      // A later start date passes over days that were due again, so they no longer count as read.
      read = read.from(forwards.first());
    }
    if (window.last().isAfter(read.last())) {
      read = new Days(read.first(), window.last(), read.zone());
    }
    next = window.last().plusDays(1);
    if (stillOpen != null && stillOpen.isBefore(next)) {
      stillOpen = next.isAfter(read.last()) ? null : next;
    }
  }

  /** The day from which a run with this look-back would read these days again. */
  LocalDate firstDue(Days days, int lookbackDays) {
    LocalDate open = firstOpenDay();
    LocalDate back = days.last().minusDays(lookbackDays);
    return open != null && open.isBefore(back) ? open : back;
  }

  @Nullable Days read() {
    return read;
  }

  @Nullable LocalDate firstOpenDay() {
    return earlier(stillOpen, foundOpen);
  }

  static @Nullable LocalDate earlier(@Nullable LocalDate one, @Nullable LocalDate other) {
    return one == null || (other != null && other.isBefore(one)) ? other : one;
  }
}
