package snapchatads.tap;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import snapchatads.tap.Outcome.Status;
import snapchatads.tap.Outcome.Tally;
import snapchatads.tap.source.Dialect;
import snapchatads.tap.source.Parent;

/** Judges a run by its tasks, once they have all ended. */
record Verdict(List<Task> tasks, Notices notices) {
  private record Cell(String stream, @Nullable String parentId) {}

  /** Adds what only the run as a whole shows, and gives its status. */
  Status judge() {
    tasks.forEach(task -> task.reconsider(notices));
    warnOfSkipped();
    List<Task> inAccounts = tasks.stream().filter(Task::needsRoleInAccount).toList();
    List<Task> stats =
        tasks.stream().filter(task -> task.stream().table().stats() != null).toList();
    boolean nothingRead = noneRead(inAccounts) || noneRead(tasks);
    if (nothingRead && notices.failures().isEmpty()) {
      notices.fail(
          null, null, "No account could be read. Give this user a role on one in Ads Manager.");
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

  /** Once for each parent, since all its streams are refused for the same reason. */
  private void warnOfSkipped() {
    Map<Parent, List<Task>> skipped =
        tasks.stream()
            .filter(task -> task.status() == Task.Status.SKIPPED)
            .collect(Collectors.groupingBy(Task::parent, LinkedHashMap::new, Collectors.toList()));
    for (List<Task> ofParent : skipped.values()) {
      Task first = ofParent.get(0);
      List<String> others = ofParent.stream().skip(1).map(task -> task.stream().id()).toList();
      String also = others.isEmpty() ? "" : " Skipped likewise: " + String.join(", ", others) + ".";
      notices.warn(first.stream().id(), first.parentId(), first.failure() + also);
    }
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
