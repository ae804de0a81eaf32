package snapchatads.tap;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import snapchatads.config.Settings;
import snapchatads.destination.Destination;
import snapchatads.destination.StreamSchema;
import snapchatads.singer.State;
import snapchatads.source.Source;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.catalog.Selection;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.read.SelectedStream;
import snapchatads.tap.result.RunLog;

/** What a sync will read: each selected stream under each of its parents. */
record SyncPlan(ParentList directory, Map<StreamParent, List<StreamTask>> tasks) {
  /** Lists the parents, and finds all that is wrong with the state before anything is sent. */
  static SyncPlan of(
      Source source,
      Selection selection,
      Destination destination,
      Function<Map<StreamSchema, List<String>>, State> open,
      RunLog notices)
      throws InterruptedException {
    List<SelectedStream> streams = selection.streams();
    selection.warnings().forEach(warning -> notices.warn(null, null, warning));
    source.dialect().doubts().forEach(doubt -> notices.doubt(null, null, doubt));
    boolean hasParents =
        streams.stream().anyMatch(each -> each.parentKind() != StreamParent.ParentKind.NONE);
    ParentList directory =
        hasParents ? ParentList.read(source) : new ParentList(source.config().accounts());
    Map<StreamSchema, List<String>> parentIds = new LinkedHashMap<>();
    for (SelectedStream stream : streams) {
      parentIds.put(
          stream.schema(),
          directory.selected(stream.parentKind()).stream().map(StreamParent::id).toList());
    }
    State state;
    try {
      state = open.apply(parentIds);
    } finally {
      destination.warnings().forEach(warning -> notices.doubt(null, null, warning));
    }
    // Meltano merges the bookmarks of the tap that this one replaced into every later state.
    if (streams.stream().filter(each -> state.dropForeignBookmarks(each.id())).count() > 0
        && streams.stream().allMatch(each -> state.parents(each.id()).isEmpty())) {
      notices.warn(
          null,
          null,
          "The state is that of singer-io's tap, which misses late conversions. This run starts"
              + " from start_date.");
    }
    SyncPlan plan = new SyncPlan(directory, new LinkedHashMap<>());
    long limit = source.config().get(Settings.RECORD_LIMIT);
    // Organizations come first, and tables without a parent last.
    for (SelectedStream stream :
        streams.stream().sorted(Comparator.comparing(SelectedStream::parentKind)).toList()) {
      AtomicLong allowance = new AtomicLong(limit == 0 ? Long.MAX_VALUE : limit);
      for (StreamParent parent : directory.selected(stream.parentKind())) {
        List<StreamTask> siblings = plan.tasks.computeIfAbsent(parent, unused -> new ArrayList<>());
        ReadContext context =
            new ReadContext(
                source,
                destination,
                state,
                notices,
                stream,
                parent,
                allowance,
                new AtomicLong(),
                new AtomicBoolean());
        siblings.add(new StreamTask(context, siblings));
      }
    }
    plan.allTasks().forEach(StreamTask::countSlices);
    if (hasParents) {
      directory.reportUnseen(notices);
    }
    plan.reportMissingAccounts(streams, state, notices);
    return plan;
  }

  List<StreamTask> allTasks() {
    return tasks.values().stream().flatMap(List::stream).toList();
  }

  private void reportMissingAccounts(List<SelectedStream> streams, State state, RunLog notices) {
    List<SelectedStream> ofAccounts =
        streams.stream()
            .filter(each -> each.parentKind() == StreamParent.ParentKind.AD_ACCOUNT)
            .toList();
    if (!ofAccounts.isEmpty()) {
      Set<String> readBefore = new HashSet<>();
      for (SelectedStream stream : ofAccounts) {
        // The list of accounts has bookmarks even for those that were never readable.
        if (!stream.table().listsParents()) {
          state.parents(stream.id()).stream()
              .filter(id -> stream.replication().wasRead(state.bookmark(stream.id(), id)))
              .forEach(readBefore::add);
        }
      }
      directory.reportMissingAccounts(readBefore, notices);
    }
  }
}
