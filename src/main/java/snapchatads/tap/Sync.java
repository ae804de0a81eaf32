package snapchatads.tap;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import snapchatads.destination.Destination;
import snapchatads.destination.DestinationException;
import snapchatads.source.Source;
import snapchatads.source.jdbc.Dialect;
import snapchatads.source.schema.SourceException;
import snapchatads.support.Progress;
import snapchatads.tap.catalog.Selection;
import snapchatads.tap.result.RunLog;
import snapchatads.tap.result.SyncResult;

/** One run of the tap, from a source into a destination. */
public final class Sync {
  private static final Logger LOG = LoggerFactory.getLogger(Sync.class);
  private static final long STATE_INTERVAL = Duration.ofSeconds(5).toNanos();
  private static final long METRIC_INTERVAL = Duration.ofSeconds(60).toNanos();

  private final Source source;
  private final Selection selection;
  private final Destination destination;
  private final RunLog notices = new RunLog(LOG);
  private final SingerMetricLog metrics = new SingerMetricLog();
  private final AtomicInteger slicesDone = new AtomicInteger();
  private final AtomicBoolean aborted = new AtomicBoolean();
  private volatile List<StreamTask> tasks = List.of();
  private volatile List<Dialect.Requests> requests = List.of();

  public Sync(Source source, Selection selection, Destination destination) {
    this.source = source;
    this.selection = selection;
    this.destination = destination;
  }

  /** Throws only for wrong settings or a damaged state, and then before any output. */
  public SyncResult run() {
    long started = System.nanoTime();
    try {
      destination.start();
      SyncPlan plan = SyncPlan.of(source, selection, destination, destination::open, notices);
      tasks = plan.allTasks();
      selection.streams().forEach(stream -> destination.prepare(stream.schema()));
      destination.checkpoint();
      read(
          new SliceScheduler(
              plan, source.dialect().workers(), this::abort, aborted::get, slicesDone));
    } catch (SourceException | DestinationException | InterruptedException e) {
      abort(e);
    }
    RunStatusRules verdict = new RunStatusRules(tasks, notices);
    try {
      destination.finish(aborted.get() ? Set.of() : verdict.wholeStreams());
    } catch (DestinationException e) {
      abort(e);
    }
    boolean endedEarly = aborted.getAndSet(true);
    SyncResult.RunStatus status = endedEarly ? SyncResult.RunStatus.FAILED : verdict.judge();
    source.database().resume();
    long requestCount = progress().requests();
    // Nothing may bury the one line that says why the run ended.
    if (!endedEarly) {
      notices.spend().log();
      metrics.recordCounts(tasks);
      metrics.jobDuration(
          Duration.ofNanos(System.nanoTime() - started), status == SyncResult.RunStatus.COMPLETE);
    }
    return new SyncResult(
        status,
        verdict.tallies(requests),
        notices.warnings(),
        notices.failures(),
        notices.spend().spend(),
        notices.spend().comparisons(),
        requestCount);
  }

  /** Makes {@link #run} return soon, after whole rows and a last state. */
  public void stop() {
    abort("Stopped before the end. A run from the last state reads the rest.");
  }

  public Progress progress() {
    try {
      requests = source.dialect().requests();
    } catch (SourceException e) {
      LOG.debug("The driver did not give its count of requests.", e);
    }
    return new Progress(
        slicesDone.get(),
        tasks.stream().mapToInt(StreamTask::slices).sum(),
        tasks.stream().mapToLong(StreamTask::rows).sum(),
        requests.stream().mapToLong(Dialect.Requests::count).sum());
  }

  private void read(SliceScheduler scheduler) throws InterruptedException {
    long lastState = System.nanoTime();
    long lastMetrics = lastState;
    while (scheduler.step()) {
      if (System.nanoTime() - lastState > STATE_INTERVAL && !aborted.get()) {
        scheduler.save();
        try {
          destination.checkpoint();
        } catch (DestinationException e) {
          abort(e);
        }
        lastState = System.nanoTime();
      }
      if (System.nanoTime() - lastMetrics > METRIC_INTERVAL) {
        metrics.recordCounts(tasks);
        lastMetrics = System.nanoTime();
      }
    }
    scheduler.save();
  }

  private void abort(Throwable cause) {
    LOG.debug("The run ends early.", cause);
    boolean explained = cause instanceof SourceException || cause instanceof DestinationException;
    abort(explained ? String.valueOf(cause.getMessage()) : "The run failed: " + cause);
  }

  private void abort(String message) {
    if (!aborted.getAndSet(true)) {
      notices.fail(null, null, message);
      source.database().cancel();
    }
  }
}
