package snapchatads.tap;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import snapchatads.source.jdbc.SqlStates;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.read.SliceOutput;
import snapchatads.tap.read.StreamReader;

/**
 * Keeps the workers supplied with slices, one parent after another, so that few parents' lists and
 * ledgers are in memory at a time. All but the reading itself happens on the caller's thread.
 */
final class SliceScheduler {
  private static final Logger LOG = LoggerFactory.getLogger(SliceScheduler.class);

  /** What the scheduler needs from the run. */
  interface SliceHost {
    StreamReader job(StreamTask task) throws SQLException;

    SliceOutput output(StreamTask task);

    /** A failure that ends the run. */
    void abort(Throwable cause);

    boolean isAborted();

    void jobEnded(StreamTask task, StreamReader job, @Nullable SQLException failure);

    void parentEnded(StreamParent parent, Map<StreamTask, StreamReader> jobs);
  }

  private static final class Active {
    final StreamTask task;
    final StreamReader job;
    final Map<StreamTask, StreamReader> siblings;
    int slicesLeft;
    @Nullable SQLException failure;

    Active(StreamTask task, StreamReader job, Map<StreamTask, StreamReader> siblings) {
      this.task = task;
      this.job = job;
      this.siblings = siblings;
    }
  }

  private record Waiting(Active owner, StreamReader.Slice slice, int turn) {}

  private record Ended(Active owner, @Nullable Throwable failure) {}

  private final SliceHost run;
  private final QueryPool workers;
  private final Iterator<List<StreamTask>> parents;
  private final Queue<Waiting> waiting = new ArrayDeque<>();
  private final Set<Active> active = new LinkedHashSet<>();
  private final BlockingQueue<Ended> ended = new LinkedBlockingQueue<>();
  private final AtomicInteger slicesDone;
  private int running;
  private int allowed;

  /**
   * @param cautious start with one slice at a time, as the first may give all the rows wanted
   */
  SliceScheduler(
      SliceHost run, SyncPlan plan, QueryPool workers, boolean cautious, AtomicInteger slicesDone) {
    this.run = run;
    this.workers = workers;
    this.parents = plan.tasks().values().iterator();
    this.allowed = cautious ? 1 : workers.count();
    this.slicesDone = slicesDone;
  }

  /** Starts what can start and waits a moment for a slice to end. False when all have ended. */
  boolean step() throws SQLException, InterruptedException {
    while (running < allowed && !run.isAborted() && (!waiting.isEmpty() || parents.hasNext())) {
      if (waiting.isEmpty()) {
        open(parents.next());
      } else {
        start(waiting.remove());
      }
    }
    if (running == 0) {
      return false;
    }
    Ended slice = ended.poll(200, TimeUnit.MILLISECONDS);
    if (slice != null) {
      running--;
      allowed = Math.min(workers.count(), allowed + 1);
      note(slice.owner(), slice.failure());
      sliceEnded(slice.owner());
    }
    return true;
  }

  List<StreamReader> jobsUnderWay() {
    return active.stream().map(each -> each.job).toList();
  }

  private void open(List<StreamTask> tasks) throws SQLException {
    Map<StreamTask, StreamReader> jobs = new LinkedHashMap<>();
    List<Waiting> slices = new ArrayList<>();
    for (StreamTask task : tasks) {
      if (task.status() == StreamTask.TaskStatus.OK) {
        Active owner = new Active(task, run.job(task), jobs);
        jobs.put(task, owner.job);
        for (StreamReader.Slice slice : owner.job.slices()) {
          // Lists go first, since stats wait for them.
          int turn = task.stream().table().stats() == null ? -1 : owner.slicesLeft;
          slices.add(new Waiting(owner, slice, turn));
          owner.slicesLeft++;
          active.add(owner);
        }
      }
    }
    // Within a window lower levels go first: they take longest, and an account's sums can then use
    // the campaigns' reply.
    Collections.reverse(slices);
    slices.sort(Comparator.comparingInt(Waiting::turn));
    waiting.addAll(slices);
  }

  private void start(Waiting next) {
    Active owner = next.owner();
    SliceOutput output = run.output(owner.task);
    if (owner.failure != null || output.allowance().get() <= 0) {
      sliceEnded(owner);
      return;
    }
    running++;
    workers.start(
        () -> {
          Throwable failure = null;
          try {
            next.slice().read(output);
          } catch (SQLException | IOException | RuntimeException | Error e) {
            failure = e;
          }
          ended.add(new Ended(owner, failure));
        });
  }

  private void note(Active owner, @Nullable Throwable failure) {
    if (failure == null || run.isAborted()) {
      return;
    }
    LOG.debug("A slice of {} failed.", owner.task.stream().id(), failure);
    if (!(failure instanceof SQLException sql) || SqlStates.endsTheRun(sql)) {
      run.abort(failure);
    } else if (owner.failure == null || SqlStates.isRefusal(owner.failure)) {
      owner.failure = sql;
    }
  }

  private void sliceEnded(Active owner) {
    slicesDone.incrementAndGet();
    if (--owner.slicesLeft == 0) {
      active.remove(owner);
      run.jobEnded(owner.task, owner.job, owner.failure);
      if (active.stream().noneMatch(other -> other.task.parent().equals(owner.task.parent()))) {
        run.parentEnded(owner.task.parent(), owner.siblings);
      }
    }
  }
}
