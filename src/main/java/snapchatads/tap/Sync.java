package snapchatads.tap;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import snapchatads.config.Settings;
import snapchatads.singer.MessageWriter;
import snapchatads.singer.State;
import snapchatads.source.Source;
import snapchatads.source.jdbc.Dialect;
import snapchatads.source.schema.SourceColumn;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.catalog.Discovery;
import snapchatads.tap.catalog.Selection;
import snapchatads.tap.read.SelectedStream;
import snapchatads.tap.read.SliceOutput;
import snapchatads.tap.read.StreamReader;
import snapchatads.tap.read.stats.DailySpend;
import snapchatads.tap.read.stats.StatsReader;
import snapchatads.tap.result.Progress;
import snapchatads.tap.result.RunLog;
import snapchatads.tap.result.SyncResult;

/** One run of the tap: schemas, then records with the state between them, then the last state. */
public final class Sync {
  private static final Logger LOG = LoggerFactory.getLogger(Sync.class);
  private static final long STATE_INTERVAL = Duration.ofSeconds(5).toNanos();
  private static final long METRIC_INTERVAL = Duration.ofSeconds(60).toNanos();

  private final Source source;
  private final Selection selection;
  private final State state;
  private final MessageWriter out;
  private final long limit;
  private final RunLog notices = new RunLog();
  private final SingerMetricLog metrics = new SingerMetricLog();
  private final Reconciliation reconciliation = new Reconciliation(notices);
  private final Map<String, AtomicLong> allowances = new HashMap<>();
  private final AtomicInteger slicesDone = new AtomicInteger();
  private final AtomicBoolean aborted = new AtomicBoolean();
  private volatile List<StreamTask> tasks = List.of();
  private volatile int slices;
  private volatile List<Dialect.Requests> requests = List.of();

  public Sync(Source source, Selection selection, State state, MessageWriter out) {
    this.source = source;
    this.selection = selection;
    this.state = state;
    this.out = out;
    this.limit = source.config().get(Settings.RECORD_LIMIT);
  }

  /** Throws only for wrong settings or a damaged state, and then before any output. */
  public SyncResult run() {
    long started = System.nanoTime();
    try (QueryPool workers = new QueryPool(source.dialect().workers())) {
      SyncPlan plan = plan(workers);
      tasks = plan.allTasks();
      slices = plan.sliceCount();
      send(new SliceScheduler(new Slices(), plan, workers, limit > 0, slicesDone));
    } catch (SQLException | IOException | InterruptedException e) {
      abort(e);
    }
    RunStatusRules verdict = new RunStatusRules(tasks, notices);
    boolean endedEarly = aborted.getAndSet(true);
    SyncResult.RunStatus status = endedEarly ? SyncResult.RunStatus.FAILED : verdict.judge();
    source.database().resume();
    long requestCount = progress().requests();
    // Nothing may bury the one line that says why the run ended.
    if (!endedEarly) {
      reconciliation.log();
      metrics.recordCounts(tasks);
      metrics.jobDuration(
          Duration.ofNanos(System.nanoTime() - started), status == SyncResult.RunStatus.COMPLETE);
    }
    return new SyncResult(
        status,
        verdict.tallies(requests),
        notices.warnings(),
        notices.failures(),
        reconciliation.spend(),
        reconciliation.comparisons(),
        requestCount);
  }

  /** Makes {@link #run} return soon, after whole lines and a last STATE. */
  public void stop() {
    abort("Stopped before the end. A run from the last state reads the rest.");
  }

  public Progress progress() {
    try {
      requests = source.dialect().requests(source.database());
    } catch (SQLException e) {
      LOG.debug("The driver did not give its count of requests.", e);
    }
    return new Progress(
        slicesDone.get(),
        slices,
        tasks.stream().mapToLong(task -> task.rows().get()).sum(),
        requests.stream().mapToLong(Dialect.Requests::count).sum());
  }

  private SyncPlan plan(QueryPool workers) throws SQLException, IOException {
    try {
      return SyncPlan.of(source, selection, state, workers, notices);
    } catch (SQLException e) {
      abort(e);
      // Where the target's output replaces the state file, silence would wipe the bookmarks.
      if (state.hasBookmarks()) {
        out.state(state.toJson());
      }
      throw e;
    }
  }

  private void send(SliceScheduler scheduler)
      throws SQLException, IOException, InterruptedException {
    for (SelectedStream stream : selection.streams()) {
      sendSchema(stream);
    }
    JsonNode sent = state.toJson();
    long lastState = System.nanoTime();
    long lastMetrics = lastState;
    while (scheduler.step()) {
      if (System.nanoTime() - lastState > STATE_INTERVAL && !aborted.get()) {
        JsonNode now = currentState(scheduler);
        if (!now.equals(sent)) {
          out.state(now);
          sent = now;
        }
        lastState = System.nanoTime();
      }
      if (System.nanoTime() - lastMetrics > METRIC_INTERVAL) {
        metrics.recordCounts(tasks);
        lastMetrics = System.nanoTime();
      }
    }
    if (!aborted.get()) {
      tasks.forEach(task -> task.reconsider(notices));
    }
    for (SelectedStream stream : selection.streams()) {
      Long version = version(stream);
      if (version != null && isWhole(stream)) {
        out.activateVersion(stream.outputName(), version);
      }
    }
    out.state(currentState(scheduler));
  }

  private void sendSchema(SelectedStream stream) throws IOException {
    SourceTable table = stream.table();
    SourceTable.Stats stats = table.stats();
    SourceColumn bookmark = stats == null ? stream.replicationKey() : stats.start();
    out.schema(
        stream.outputName(),
        Discovery.schema(table, stream.fields()),
        table.keys().stream().map(SourceColumn::name).toList(),
        bookmark == null ? List.of() : List.of(bookmark.name()));
  }

  private JsonNode currentState(SliceScheduler scheduler) {
    scheduler.jobsUnderWay().forEach(this::save);
    return state.toJson();
  }

  private void save(StreamReader job) {
    if (limit == 0) {
      job.save();
    }
  }

  private @Nullable Long version(SelectedStream stream) {
    return stream.isFullTable() && limit == 0 && source.config().get(Settings.ACTIVATE_VERSION)
        ? source.now().toEpochMilli()
        : null;
  }

  /** A target drops all rows but those of the version activated, so none may be missing. */
  private boolean isWhole(SelectedStream stream) {
    return !aborted.get()
        && notices.failures().stream()
            .noneMatch(failure -> failure.stream() == null || stream.id().equals(failure.stream()))
        && tasks.stream()
            .anyMatch(
                task ->
                    task.stream().id().equals(stream.id())
                        && task.status() == StreamTask.TaskStatus.OK);
  }

  private void abort(Throwable cause) {
    LOG.debug("The run ends early.", cause);
    if (cause instanceof IOException) {
      abort("Cannot write to stdout: " + cause.getMessage() + ". Look at the target's own errors.");
    } else {
      abort(
          cause instanceof SQLException
              ? String.valueOf(cause.getMessage())
              : "The run failed: " + cause);
    }
  }

  private void abort(String message) {
    if (!aborted.getAndSet(true)) {
      notices.fail(null, null, message);
      source.database().cancel();
    }
  }

  private final class Slices implements SliceScheduler.SliceHost {
    @Override
    public StreamReader job(StreamTask task) throws SQLException {
      return task.newJob(source, state);
    }

    @Override
    public SliceOutput output(StreamTask task) {
      SelectedStream stream = task.stream();
      return new SliceOutput(
          source.database(),
          out,
          stream,
          version(stream),
          allowances.computeIfAbsent(
              stream.id(), unused -> new AtomicLong(limit == 0 ? Long.MAX_VALUE : limit)),
          task.rows(),
          warning -> notices.warn(stream.id(), task.parentId(), warning));
    }

    @Override
    public void abort(Throwable cause) {
      Sync.this.abort(cause);
    }

    @Override
    public boolean isAborted() {
      return aborted.get();
    }

    @Override
    public void jobEnded(StreamTask task, StreamReader job, @Nullable SQLException failure) {
      if (failure != null) {
        task.failed(failure, notices);
      }
      save(job);
    }

    @Override
    public void parentEnded(StreamParent parent, Map<StreamTask, StreamReader> jobs) {
      Map<String, DailySpend> spend = new LinkedHashMap<>();
      jobs.forEach(
          (task, job) -> {
            if (job instanceof StatsReader stats
                && limit == 0
                && task.status() == StreamTask.TaskStatus.OK
                && Reconciliation.covers(task.stream().table())) {
              spend.put(task.stream().id(), stats.spend());
            }
          });
      reconciliation.add(parent, spend);
    }
  }
}
