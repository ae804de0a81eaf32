package snapchatads.tap;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import snapchatads.singer.State;
import snapchatads.source.Source;
import snapchatads.source.jdbc.SqlStates;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.catalog.Selection;
import snapchatads.tap.read.SelectedStream;
import snapchatads.tap.result.RunLog;

/** What a sync will read: each selected stream under each of its parents. */
record SyncPlan(
    ParentList directory,
    Map<StreamParent, List<StreamTask>> tasks,
    Map<StreamTask, Integer> slices) {
  /** Lists the parents, and finds all that is wrong with the state before anything is sent. */
  static SyncPlan of(
      Source source, Selection selection, State state, QueryPool workers, RunLog notices)
      throws SQLException {
    List<SelectedStream> streams = selection.streams();
    selection.warnings().forEach(warning -> notices.warn(null, null, warning));
    if (streams.stream().filter(each -> state.dropForeignBookmarks(each.id())).count() > 0) {
      notices.warn(
          null,
          null,
          "The state is that of singer-io's tap, which misses late conversions. This run starts"
              + " from start_date.");
    }
    boolean hasParents =
        streams.stream().anyMatch(each -> each.parentKind() != StreamParent.ParentKind.NONE);
    ParentList directory =
        hasParents ? ParentList.read(source, workers) : new ParentList(source.config().accounts());
    SyncPlan plan = new SyncPlan(directory, new LinkedHashMap<>(), new LinkedHashMap<>());
    for (StreamParent.ParentKind kind :
        List.of(
            StreamParent.ParentKind.ORGANIZATION,
            StreamParent.ParentKind.AD_ACCOUNT,
            StreamParent.ParentKind.NONE)) {
      List<SelectedStream> ofKind =
          streams.stream().filter(each -> each.parentKind() == kind).toList();
      for (StreamParent parent : directory.selected(kind)) {
        ofKind.forEach(stream -> plan.add(stream, parent, source, state, notices));
      }
    }
    plan.reportMissingAccounts(source, streams, state, notices);
    return plan;
  }

  List<StreamTask> allTasks() {
    return tasks.values().stream().flatMap(List::stream).toList();
  }

  int sliceCount() {
    return slices.values().stream().mapToInt(Integer::intValue).sum();
  }

  // The job is made again when its turn comes, so that only those under way take room.
  private void add(
      SelectedStream stream, StreamParent parent, Source source, State state, RunLog notices) {
    List<StreamTask> siblings = tasks.computeIfAbsent(parent, unused -> new ArrayList<>());
    StreamTask task = new StreamTask(stream, parent, state, siblings);
    siblings.add(task);
    try {
      slices.put(task, task.newJob(source, state).slices().size());
    } catch (SQLException e) {
      task.failed(e, notices);
    }
  }

  private static List<String> accountsRead(SelectedStream stream, State state) {
    // The list of accounts has bookmarks even for those that were never readable.
    if (stream.table().isCalled("accounts")) {
      return List.of();
    }
    // Every stats bookmark that a run has written says by which attribution it read.
    return state.parents(stream.id()).stream()
        .filter(
            id ->
                stream.table().stats() == null
                    || state.bookmark(stream.id(), id).has("attribution"))
        .toList();
  }

  private void reportMissingAccounts(
      Source source, List<SelectedStream> streams, State state, RunLog notices) {
    Set<String> expected = new TreeSet<>(source.config().accounts().namedAccounts());
    List<SelectedStream> ofAccounts =
        streams.stream()
            .filter(each -> each.parentKind() == StreamParent.ParentKind.AD_ACCOUNT)
            .toList();
    if (ofAccounts.isEmpty()) {
      return;
    }
    ofAccounts.forEach(stream -> expected.addAll(accountsRead(stream, state)));
    expected.removeIf(id -> !directory.misses(id));
    directory
        .unlisted()
        .forEach(
            (organization, failure) -> {
              String message = String.valueOf(failure.getMessage());
              if (SqlStates.isRefusal(failure) && !organization.named() && expected.isEmpty()) {
                notices.warn(null, organization.id(), message);
              } else {
                notices.fail(null, organization.id(), message);
              }
            });
    for (String id : expected) {
      notices.fail(
          null,
          id,
          "The token no longer sees account %s. If that is meant, add it to exclude_ad_account_ids."
              .formatted(id));
    }
    if (directory.selected(StreamParent.ParentKind.AD_ACCOUNT).isEmpty()) {
      notices.fail(
          null,
          null,
          "There is no ad account to read. `tap-snapchat-ads check` lists those that the token"
              + " sees.");
    }
  }
}
