package snapchatads.tap;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import snapchatads.destination.DestinationException;
import snapchatads.source.schema.SourceException;
import snapchatads.support.DaemonThreads;
import snapchatads.tap.read.SelectedStream;
import snapchatads.tap.read.StreamReader;

/**
 * Keeps the workers supplied with slices, a few parents at a time, so that only their lists and
 * ledgers are in memory. All but the reading itself happens on the caller's thread.
 */
final class SliceScheduler {
  private static final Logger LOG = LoggerFactory.getLogger(SliceScheduler.class);

  /** No further parent joins so many slices. */
  private static final int SLICES_OF_A_BATCH = 200;

  /** Streams share replies about a window, which the driver keeps only for a while. */
  private static final int WINDOWS_OF_A_ROUND = 12;

  private static final class ActiveTask {
    final StreamTask task;
    final StreamReader reader;
    int slicesLeft;
    @Nullable SourceException failure;

    ActiveTask(StreamTask task) {
      this.task = task;
      this.reader = task.newReader();
    }

    void save() {
      if (!task.context().isSample()) {
        reader.save();
      }
    }
  }

  private record WaitingSlice(ActiveTask owner, Runnable read, int round, int turn) {}

  private record EndedSlice(ActiveTask owner, @Nullable Throwable failure) {}

  private final int workers;
  private final Consumer<Throwable> abort;
  private final BooleanSupplier aborted;
  private final Iterator<List<StreamTask>> parents;
  private final Queue<WaitingSlice> waiting = new ArrayDeque<>();
  private final Set<ActiveTask> active = new LinkedHashSet<>();
  private final BlockingQueue<EndedSlice> ended = new LinkedBlockingQueue<>();
  private final AtomicInteger slicesDone;
  private final boolean isSample;
  private int running;
  private int allowed;

  /**
   * @param abort takes a failure that ends the run
   */
  SliceScheduler(
      SyncPlan plan,
      int workers,
      Consumer<Throwable> abort,
      BooleanSupplier aborted,
      AtomicInteger slicesDone) {
    this.workers = workers;
    this.abort = abort;
    this.aborted = aborted;
    this.parents = plan.tasks().values().iterator();
    this.isSample = plan.allTasks().stream().anyMatch(task -> task.context().isSample());
    // The first slice of a sample may give all the rows wanted.
    this.allowed = isSample ? 1 : workers;
    this.slicesDone = slicesDone;
  }

  /** Starts what can start and waits a moment for a slice to end. False when all have ended. */
  boolean step() throws InterruptedException {
    while (running < allowed
        && !aborted.getAsBoolean()
        && (!waiting.isEmpty() || parents.hasNext())) {
      if (waiting.isEmpty()) {
        openBatch();
      } else {
        start(waiting.remove());
      }
    }
    if (running == 0) {
      return false;
    }
    EndedSlice slice = ended.poll(200, TimeUnit.MILLISECONDS);
    if (slice != null) {
      running--;
      allowed = Math.min(workers, allowed + 1);
      note(slice.owner(), slice.failure());
      sliceEnded(slice.owner());
    }
    return true;
  }

  /** Puts into the state what the readers under way have earned. */
  void save() {
    active.forEach(ActiveTask::save);
  }

  /**
   * Lists go first. Then, round by round, the streams go from the last to the first, which is from
   * the lowest level up: those have the most rows, which the destination can store while the others
   * are read, and an account's sums can use the campaigns' reply.
   */
  private void openBatch() {
    List<WaitingSlice> slices = new ArrayList<>();
    for (int room = isSample ? 1 : workers;
        room > 0 && slices.size() < SLICES_OF_A_BATCH && parents.hasNext();
        room--) {
      List<StreamTask> tasks = parents.next();
      for (int place = 0; place < tasks.size(); place++) {
        if (tasks.get(place).status() == StreamTask.TaskStatus.OK) {
          slices.addAll(open(tasks.get(place), place));
        }
      }
    }
    slices.sort(Comparator.comparingInt(WaitingSlice::round).thenComparingInt(WaitingSlice::turn));
    waiting.addAll(slices);
  }

  private List<WaitingSlice> open(StreamTask task, int place) {
    ActiveTask owner = new ActiveTask(task);
    List<WaitingSlice> slices = new ArrayList<>();
    for (Runnable read : owner.reader.slices()) {
      int round = owner.slicesLeft++ / (isSample ? 1 : WINDOWS_OF_A_ROUND);
      slices.add(
          task.stream().replication().needsLists()
              ? new WaitingSlice(owner, read, round, -place)
              : new WaitingSlice(owner, read, -1, place));
      active.add(owner);
    }
    return slices;
  }

  private void start(WaitingSlice next) {
    ActiveTask owner = next.owner();
    if (owner.failure != null || owner.task.context().allowance().get() <= 0) {
      sliceEnded(owner);
      return;
    }
    running++;
    DaemonThreads.POOL.execute(
        () -> {
          Throwable failure = null;
          try {
            next.read().run();
          } catch (RuntimeException | Error e) {
            failure = e;
          }
          ended.add(new EndedSlice(owner, failure));
        });
  }

  private void note(ActiveTask owner, @Nullable Throwable failure) {
    if (failure == null || aborted.getAsBoolean()) {
      return;
    }
    LOG.debug("A slice of {} failed.", owner.task.stream().id(), failure);
    if (!(failure instanceof SourceException read) || read.kind() == SourceException.Reach.FATAL) {
      abort.accept(failure);
    } else if (owner.failure == null || owner.failure.kind() == SourceException.Reach.REFUSED) {
      owner.failure = read;
    }
  }

  private void sliceEnded(ActiveTask owner) {
    slicesDone.incrementAndGet();
    if (--owner.slicesLeft == 0) {
      active.remove(owner);
      if (owner.failure != null) {
        owner.task.failed(owner.failure);
      }
      try {
        if (!aborted.getAsBoolean()) {
          owner.reader.end();
          SelectedStream stream = owner.task.stream();
          if (!parents.hasNext()
              && active.stream().noneMatch(other -> other.task.stream().equals(stream))) {
            owner.task.context().destination().ended(stream.schema());
          }
        }
      } catch (DestinationException e) {
        abort.accept(e);
      }
      owner.save();
    }
  }
}
