package snapchatads.tap;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import snapchatads.tap.Outcome.Status;
import snapchatads.tap.Outcome.Tally;

/** Judges a run by its tasks, once they have all ended. */
record Verdict(List<Task> tasks, Notices notices) {
  private record Cell(String stream, @Nullable String parentId) {}

  /** Adds what only the run as a whole shows, and gives its status. */
  Status judge() {
    // The list of accounts is readable even to a user with no role in any of them.
    List<Task> inAccounts =
        tasks.stream()
            .filter(task -> task.parent().kind() == Parent.Kind.AD_ACCOUNT)
            .filter(task -> !task.stream().table().isCalled("accounts"))
            .toList();
    List<Task> stats =
        tasks.stream().filter(task -> task.stream().table().stats() != null).toList();
    boolean nothingRead = noneRead(inAccounts) || noneRead(tasks);
    if ((nothingRead || noneRead(stats)) && notices.failures().isEmpty()) {
      notices.fail(
          null,
          null,
          nothingRead
              ? "No account could be read. Give this user a role on one in Ads Manager."
              : "No account's stats could be read. They need the account role Reports or higher.");
    }
    warnOfEmptyFirstRuns(stats);
    if (notices.failures().isEmpty()) {
      return Status.COMPLETE;
    }
    boolean noAccounts =
        tasks.stream().noneMatch(task -> task.parent().kind() == Parent.Kind.AD_ACCOUNT);
    boolean anyFailed = tasks.stream().anyMatch(task -> task.status() == Task.Status.FAILED);
    return nothingRead || (noAccounts && !anyFailed) ? Status.FAILED : Status.PARTIAL;
  }

  private static boolean noneRead(List<Task> some) {
    return !some.isEmpty() && some.stream().noneMatch(task -> task.status() == Task.Status.OK);
  }

  private void warnOfEmptyFirstRuns(List<Task> stats) {
    Map<String, Boolean> empty = new TreeMap<>();
    for (Task task : stats) {
      if (task.status() == Task.Status.OK) {
        boolean nothing = !task.hadBookmark() && task.rows().get() == 0;
        empty.merge(task.stream().id(), nothing, Boolean::logicalAnd);
      }
    }
    empty.forEach(
        (stream, nothing) -> {
          if (nothing) {
            notices.warn(
                stream,
                null,
                stream
                    + " gave no rows on its first run. Check start_date, end_date and the"
                    + " accounts.");
          }
        });
  }

  /** Requests that no task accounts for, such as lists read for names, get tallies of their own. */
  List<Tally> tallies(List<Dialect.Requests> requests) {
    Map<Cell, Long> counts = new LinkedHashMap<>();
    requests.forEach(each -> counts.put(new Cell(each.table(), each.accountId()), each.count()));
    List<Tally> tallies = new ArrayList<>();
    for (Task task : tasks) {
      Long count = counts.remove(new Cell(task.stream().id(), task.parentId()));
      tallies.add(
          new Tally(
              task.stream().id(), task.parentId(), task.rows().get(), count == null ? 0 : count));
    }
    counts.forEach(
        (cell, count) -> tallies.add(new Tally(cell.stream(), cell.parentId(), 0, count)));
    return tallies;
  }
}
