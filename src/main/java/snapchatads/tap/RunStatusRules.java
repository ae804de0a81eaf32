package snapchatads.tap;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import snapchatads.source.jdbc.Dialect;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.result.RunLog;
import snapchatads.tap.result.SyncResult.RunStatus;
import snapchatads.tap.result.SyncResult.Tally;

/** Judges a run by its tasks, once they have all ended. */
record RunStatusRules(List<StreamTask> tasks, RunLog notices) {
  private record Cell(String stream, @Nullable String parentId) {}

  /** Adds what only the run as a whole shows, and gives its status. */
  RunStatus judge() {
    tasks.forEach(task -> task.reconsider(notices));
    warnOfSkipped();
    List<StreamTask> inAccounts = tasks.stream().filter(StreamTask::needsRoleInAccount).toList();
    List<StreamTask> stats =
        tasks.stream().filter(task -> task.stream().table().stats() != null).toList();
    boolean nothingRead = noneRead(inAccounts) || noneRead(tasks);
    if (nothingRead && notices.failures().isEmpty()) {
      notices.fail(
          null, null, "No account could be read. Give this user a role on one in Ads Manager.");
    }
    warnOfEmptyFirstRuns(stats);
    if (notices.failures().isEmpty()) {
      return RunStatus.COMPLETE;
    }
    boolean noAccounts =
        tasks.stream()
            .noneMatch(task -> task.parent().kind() == StreamParent.ParentKind.AD_ACCOUNT);
    boolean anyFailed =
        tasks.stream().anyMatch(task -> task.status() == StreamTask.TaskStatus.FAILED);
    return nothingRead || (noAccounts && !anyFailed) ? RunStatus.FAILED : RunStatus.PARTIAL;
  }

  /** Once for each parent, since all its streams are refused for the same reason. */
  private void warnOfSkipped() {
    Map<StreamParent, List<StreamTask>> skipped =
        tasks.stream()
            .filter(task -> task.status() == StreamTask.TaskStatus.SKIPPED)
            .collect(
                Collectors.groupingBy(StreamTask::parent, LinkedHashMap::new, Collectors.toList()));
    for (List<StreamTask> ofParent : skipped.values()) {
      StreamTask first = ofParent.get(0);
      List<String> others = ofParent.stream().skip(1).map(task -> task.stream().id()).toList();
      String also = others.isEmpty() ? "" : " Skipped likewise: " + String.join(", ", others) + ".";
      notices.warn(first.stream().id(), first.parentId(), first.failure() + also);
    }
  }

  private static boolean noneRead(List<StreamTask> some) {
    return !some.isEmpty()
        && some.stream().noneMatch(task -> task.status() == StreamTask.TaskStatus.OK);
  }

  private void warnOfEmptyFirstRuns(List<StreamTask> stats) {
    Map<String, Boolean> empty = new TreeMap<>();
    for (StreamTask task : stats) {
      if (task.status() == StreamTask.TaskStatus.OK) {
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
    for (StreamTask task : tasks) {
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
