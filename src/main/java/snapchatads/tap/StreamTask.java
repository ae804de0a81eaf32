package snapchatads.tap;

import java.util.List;
import snapchatads.accounts.MissingRole;
import snapchatads.source.schema.SourceException;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.read.SelectedStream;
import snapchatads.tap.read.StreamReader;

/** A stream under a parent as the run plans it, and how it has fared. Its reader does the work. */
final class StreamTask {
  /** SKIPPED: the source forbids it, and nobody had reason to expect otherwise. */
  enum TaskStatus {
    OK,
    SKIPPED,
    FAILED
  }

  private final ReadContext context;
  private final List<StreamTask> siblings;
  private final boolean hadBookmark;
  private volatile TaskStatus status = TaskStatus.OK;
  private String failure = "";
  private int slices;

  /** The siblings are all tasks under the parent, once the plan is made. */
  StreamTask(ReadContext context, List<StreamTask> siblings) {
    this.context = context;
    this.siblings = siblings;
    this.hadBookmark = context.bookmark().isObject();
  }

  /** The reader is made again when its turn comes, so that only those under way take room. */
  void countSlices() {
    try {
      StreamReader reader = newReader();
      slices = reader.slices().size();
      if (slices > 0 && (!context.isSample() || context.destination().changesRows())) {
        reader.save();
      }
      if (reader.hasOnlyDaysReadBefore()) {
        context
            .log()
            .doubt(
                null,
                null,
                "The days from start_date to end_date have all been read before, so only those in the"
                    + " look-back are read again. To replace them all, use --backfill FROM..TO.");
      }
    } catch (SourceException e) {
      failed(e);
    }
  }

  StreamReader newReader() {
    return stream().replication().newReader(context);
  }

  ReadContext context() {
    return context;
  }

  SelectedStream stream() {
    return context.stream();
  }

  StreamParent parent() {
    return context.parent();
  }

  int slices() {
    return slices;
  }

  long rows() {
    return context.rows().get();
  }

  boolean hadBookmark() {
    return hadBookmark;
  }

  TaskStatus status() {
    return status;
  }

  boolean needsRoleInAccount() {
    return parent().kind() == StreamParent.ParentKind.AD_ACCOUNT
        && !stream().table().listsParents();
  }

  /** Reports a failure, once all slices that were under way have ended. */
  void failed(SourceException cause) {
    failure = cause.reading(stream().id() + (context.parentId() == null ? "" : " for " + parent()));
    status = TaskStatus.SKIPPED;
    if (cause.kind() != SourceException.Reach.REFUSED || !isExcused()) {
      fail();
    }
  }

  /** Reports a refusal as a failure after all if, by now, the account has proved readable. */
  void reconsider() {
    if (status == TaskStatus.SKIPPED && !isExcused()) {
      fail();
    }
  }

  String failure() {
    return failure;
  }

  private void fail() {
    status = TaskStatus.FAILED;
    context.fail(failure);
  }

  /** Lists such as invoices need a higher role, but any role gives the stats and main lists. */
  private boolean isExcused() {
    if (context.parentId() == null
        || !MissingRole.excusesRefusal(parent().named(), wasEverRead())) {
      return false;
    }
    boolean essential =
        stream().replication().expectsRows() || stream().table().selectedByDefault();
    return !essential
        || siblings.stream().noneMatch(task -> task.needsRoleInAccount() && task.wasEverRead());
  }

  private boolean wasEverRead() {
    return rows() > 0 || context.bookmark().isObject();
  }
}
