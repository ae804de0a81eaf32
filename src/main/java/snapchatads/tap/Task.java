package snapchatads.tap;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import snapchatads.singer.State;
import snapchatads.tap.source.Parent;
import snapchatads.tap.source.Source;
import snapchatads.tap.source.SourceTable;
import snapchatads.tap.source.SqlStates;

/** A stream under a parent as the run plans it, and how it has fared. Its job does the reading. */
final class Task {
  /** SKIPPED: the source forbids it, and nobody had reason to expect otherwise. */
  enum Status {
    OK,
    SKIPPED,
    FAILED
  }

  private final SelectedStream stream;
  private final Parent parent;
  private final State state;
  private final List<Task> siblings;
  private final boolean hadBookmark;
  private final AtomicLong rows = new AtomicLong();
  private volatile Status status = Status.OK;
  private String failure = "";

  /** The siblings are all tasks under the parent, once the plan is made. */
  Task(SelectedStream stream, Parent parent, State state, List<Task> siblings) {
    this.stream = stream;
    this.parent = parent;
    this.state = state;
    this.siblings = siblings;
    this.hadBookmark = hasBookmark();
  }

  Job newJob(Source source, State state) throws SQLException {
    SourceTable.Stats stats = stream.table().stats();
    return stats == null
        ? new TableJob(source, state, stream, parent)
        : new StatsJob(source, state, stream, stats, parent);
  }

  SelectedStream stream() {
    return stream;
  }

  Parent parent() {
    return parent;
  }

  @Nullable String parentId() {
    return parent.kind() == Parent.Kind.NONE ? null : parent.id();
  }

  boolean hadBookmark() {
    return hadBookmark;
  }

  AtomicLong rows() {
    return rows;
  }

  Status status() {
    return status;
  }

  /** The list of accounts is readable even to a user with no role in any of them. */
  boolean needsRoleInAccount() {
    return parent.kind() == Parent.Kind.AD_ACCOUNT && !stream.table().isCalled("accounts");
  }

  /** Reports a failure, once all slices that were under way have ended. */
  void failed(SQLException cause, Notices notices) {
    String message = String.valueOf(cause.getMessage());
    failure =
        message.startsWith("Cannot read")
            ? message
            : "Cannot read "
                + stream.id()
                + (parentId() == null ? "" : " for " + parent)
                + ": "
                + message;
    status = Status.SKIPPED;
    if (!SqlStates.isRefusal(cause) || !isExcused()) {
      fail(notices);
    }
  }

  /** Reports a refusal as a failure after all if, by now, the account has proved readable. */
  void reconsider(Notices notices) {
    if (status == Status.SKIPPED && !isExcused()) {
      fail(notices);
    }
  }

  String failure() {
    return failure;
  }

  private void fail(Notices notices) {
    status = Status.FAILED;
    notices.fail(stream.id(), parentId(), failure);
  }

  /**
   * Organizations list accounts in which the user has no role, and lists such as invoices need a
   * higher one. But an account that can be read at all must give its stats and main lists.
   */
  private boolean isExcused() {
    if (parent.kind() == Parent.Kind.NONE || parent.named() || wasEverRead()) {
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
