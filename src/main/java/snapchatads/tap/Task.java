package snapchatads.tap;

import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import snapchatads.singer.State;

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
  private final boolean hadBookmark;
  private final AtomicLong rows = new AtomicLong();
  private volatile Status status = Status.OK;

  Task(SelectedStream stream, Parent parent, State state) {
    this.stream = stream;
    this.parent = parent;
    this.hadBookmark = state.bookmark(stream.id(), parent.id()).isObject();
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

  /** Reports a failure, once all slices that were under way have ended. */
  void failed(SQLException failure, Notices notices) {
    String message = String.valueOf(failure.getMessage());
    if (!message.startsWith("Cannot read")) {
      message =
          "Cannot read "
              + stream.id()
              + (parentId() == null ? "" : " for " + parent)
              + ": "
              + message;
    }
    // Organizations list accounts in which the user has no role.
    if (Notices.isRefusal(failure) && !parent.named() && !hadBookmark && rows.get() == 0) {
      status = Status.SKIPPED;
      notices.warn(stream.id(), parentId(), message);
    } else {
      status = Status.FAILED;
      notices.fail(stream.id(), parentId(), message);
    }
  }
}
