package snapchatads.tap;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import snapchatads.singer.State;
import snapchatads.source.Source;
import snapchatads.source.jdbc.SqlStates;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.read.SelectedStream;
import snapchatads.tap.read.StreamReader;
import snapchatads.tap.read.stats.StatsReader;
import snapchatads.tap.read.table.TableReader;
import snapchatads.tap.result.RunLog;

/** A stream under a parent as the run plans it, and how it has fared. Its job does the reading. */
final class StreamTask {
  /** SKIPPED: the source forbids it, and nobody had reason to expect otherwise. */
  enum TaskStatus {
    OK,
    SKIPPED,
    FAILED
  }

  private final SelectedStream stream;
  private final StreamParent parent;
  private final State state;
  private final List<StreamTask> siblings;
  private final boolean hadBookmark;
  private final AtomicLong rows = new AtomicLong();
  private volatile TaskStatus status = TaskStatus.OK;
  private String failure = "";

  /** The siblings are all tasks under the parent, once the plan is made. */
  StreamTask(SelectedStream stream, StreamParent parent, State state, List<StreamTask> siblings) {
    this.stream = stream;
    this.parent = parent;
    this.state = state;
    this.siblings = siblings;
    this.hadBookmark = hasBookmark();
  }

  StreamReader newJob(Source source, State state) throws SQLException {
    SourceTable.Stats stats = stream.table().stats();
    return stats == null
        ? new TableReader(source, state, stream, parent)
        : new StatsReader(source, state, stream, stats, parent);
  }

  SelectedStream stream() {
    return stream;
  }

  StreamParent parent() {
    return parent;
  }

  @Nullable String parentId() {
    return parent.kind() == StreamParent.ParentKind.NONE ? null : parent.id();
  }

  boolean hadBookmark() {
    return hadBookmark;
  }

  AtomicLong rows() {
    return rows;
  }

  TaskStatus status() {
    return status;
  }

  /** The list of accounts is readable even to a user with no role in any of them. */
  boolean needsRoleInAccount() {
    return parent.kind() == StreamParent.ParentKind.AD_ACCOUNT
        && !stream.table().isCalled("accounts");
  }

  /** Reports a failure, once all slices that were under way have ended. */
  void failed(SQLException cause, RunLog notices) {
    String message = String.valueOf(cause.getMessage());
    failure =
        message.startsWith("Cannot read")
            ? message
            : "Cannot read "
                + stream.id()
                + (parentId() == null ? "" : " for " + parent)
                + ": "
                + message;
    status = TaskStatus.SKIPPED;
    if (!SqlStates.isRefusal(cause) || !isExcused()) {
      fail(notices);
    }
  }

  /** Reports a refusal as a failure after all if, by now, the account has proved readable. */
  void reconsider(RunLog notices) {
    if (status == TaskStatus.SKIPPED && !isExcused()) {
      fail(notices);
    }
  }

  String failure() {
    return failure;
  }

  private void fail(RunLog notices) {
    status = TaskStatus.FAILED;
    notices.fail(stream.id(), parentId(), failure);
  }

  /**
   * Organizations list accounts in which the user has no role, and lists such as invoices need a
   * higher one. But an account that can be read at all must give its stats and main lists.
   */
  private boolean isExcused() {
    if (parent.kind() == StreamParent.ParentKind.NONE || parent.named() || wasEverRead()) {
      return false;
    }
    boolean essential = stream.table().stats() != null || stream.table().selectedByDefault();
    return !essential
        || siblings.stream().noneMatch(task -> task.needsRoleInAccount() && task.wasEverRead());
  }

  private boolean wasEverRead() {
    return rows.get() > 0 || hasBookmark();
  }

  private boolean hasBookmark() {
    return state.bookmark(stream.id(), parent.id()).isObject();
  }
}
