package snapchatads.tap;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.StreamSchema;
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
    tasks.forEach(task -> task.reconsider());
    warnOfSkipped();
    List<StreamTask> inAccounts = tasks.stream().filter(StreamTask::needsRoleInAccount).toList();
    List<StreamTask> stats =
        tasks.stream().filter(task -> task.stream().replication().expectsRows()).toList();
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
        tasks.stream().noneMatch(task -> task.parent().kind() == StreamParent.ParentKind.AD_ACCOUNT)
            && notices.failures().stream().anyMatch(failure -> failure.parentId() == null);
    boolean anyFailed =
        tasks.stream().anyMatch(task -> task.status() == StreamTask.TaskStatus.FAILED);
    return nothingRead || (noAccounts && !anyFailed) ? RunStatus.FAILED : RunStatus.PARTIAL;
  }

  /** The streams of which the destination has just been given every row. */
  Set<StreamSchema> wholeStreams() {
    tasks.forEach(StreamTask::reconsider);
    Map<StreamSchema, Boolean> whole = new LinkedHashMap<>();
    for (StreamTask task : tasks) {
      if (task.status() != StreamTask.TaskStatus.SKIPPED) {
        boolean all = task.status() == StreamTask.TaskStatus.OK && task.context().whole().get();
        whole.merge(task.stream().schema(), all, Boolean::logicalAnd);
      }
    }
    boolean parentsMissing =
        notices.failures().stream().anyMatch(failure -> failure.stream() == null);
    whole.values().removeIf(all -> !all || parentsMissing);
    return whole.keySet();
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
      if (ofParent.stream().anyMatch(task -> task.stream().replication().expectsRows())) {
        first.context().warn(first.failure() + also);
      } else {
        notices.warn(first.stream().id(), first.context().parentId(), first.failure() + also);
      }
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
        boolean nothing = !task.hadBookmark() && task.rows() == 0;
        empty.merge(task.stream().id(), nothing, Boolean::logicalAnd);
      }
    }
    empty.values().removeIf(nothing -> !nothing);
    String advice = " gave no rows on its first run. Check start_date, end_date and the accounts.";
    empty.keySet().forEach(stream -> notices.doubt(stream, null, stream + advice));
  }

  /** Requests that no task accounts for, such as lists read for names, get tallies of their own. */
  List<Tally> tallies(List<Dialect.Requests> requests) {
    Map<Cell, Long> counts = new LinkedHashMap<>();
    requests.forEach(each -> counts.put(new Cell(each.table(), each.accountId()), each.count()));
    List<Tally> tallies = new ArrayList<>();
    for (StreamTask task : tasks) {
      Cell cell = new Cell(task.stream().id(), task.context().parentId());
      long count = Objects.requireNonNullElse(counts.remove(cell), 0L);
      tallies.add(new Tally(cell.stream(), cell.parentId(), true, task.rows(), count));
    }
    counts.forEach(
        (cell, count) -> tallies.add(new Tally(cell.stream(), cell.parentId(), false, 0, count)));
    return tallies;
  }
}
