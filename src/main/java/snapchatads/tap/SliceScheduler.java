package snapchatads.tap;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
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
import snapchatads.tap.read.StreamReader;

/**
 * Keeps the workers supplied with slices, one parent after another, so that few parents' lists and
 * ledgers are in memory at a time. All but the reading itself happens on the caller's thread.
 */
final class SliceScheduler {
  private static final Logger LOG = LoggerFactory.getLogger(SliceScheduler.class);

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

  private record WaitingSlice(ActiveTask owner, Runnable read, int turn) {}

  private record EndedSlice(ActiveTask owner, @Nullable Throwable failure) {}

  private final int workers;
  private final Consumer<Throwable> abort;
  private final BooleanSupplier aborted;
  private final Iterator<List<StreamTask>> parents;
  private final Queue<WaitingSlice> waiting = new ArrayDeque<>();
  private final Set<ActiveTask> active = new LinkedHashSet<>();
  private final BlockingQueue<EndedSlice> ended = new LinkedBlockingQueue<>();
  private final AtomicInteger slicesDone;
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
    // The first slice of a sample may give all the rows wanted.
    this.allowed =
        plan.allTasks().stream().anyMatch(task -> task.context().isSample()) ? 1 : workers;
    this.slicesDone = slicesDone;
  }

  /** Starts what can start and waits a moment for a slice to end. False when all have ended. */
  boolean step() throws InterruptedException {
    while (running < allowed
        && !aborted.getAsBoolean()
        && (!waiting.isEmpty() || parents.hasNext())) {
      if (waiting.isEmpty()) {
        open(parents.next());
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

  private void open(List<StreamTask> tasks) {
    List<WaitingSlice> slices = new ArrayList<>();
    for (StreamTask task : tasks) {
      if (task.status() == StreamTask.TaskStatus.OK) {
        ActiveTask owner = new ActiveTask(task);
        for (Runnable read : owner.reader.slices()) {
          slices.add(
              new WaitingSlice(
                  owner, read, task.stream().replication().needsLists() ? owner.slicesLeft : -1));
          owner.slicesLeft++;
          active.add(owner);
        }
      }
    }
    // Within a window lower levels go first: they take longest, and an account's sums can then use
    // the campaigns' reply.
    Collections.reverse(slices);
    slices.sort(Comparator.comparingInt(WaitingSlice::turn));
    waiting.addAll(slices);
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
        }
      } catch (DestinationException e) {
        abort.accept(e);
      }
      owner.save();
    }
  }
}
