package snapchatads.cli.output;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import snapchatads.cli.console.HumanFormat;
import snapchatads.cli.console.Stderr;
import snapchatads.cli.console.Terminal;
import snapchatads.support.DaemonThreads;
import snapchatads.support.Progress;

/** Shows how far a sync is: as a bar on a terminal, and elsewhere as a line now and then. */
public final class ProgressDisplay implements AutoCloseable {
  private static final int MILLIS_BETWEEN_BARS = 200;
  private static final int MILLIS_BETWEEN_LINES = 10_000;

  private final Supplier<Progress> progress;
  private final Stderr stderr;
  private final long startNanos = System.nanoTime();
  private final CountDownLatch open = new CountDownLatch(1);

  private ProgressDisplay(Supplier<Progress> progress, Stderr stderr) {
    this.progress = progress;
    this.stderr = stderr;
  }

  public static ProgressDisplay start(
      Supplier<Progress> progress, Terminal terminal, Stderr stderr) {
    ProgressDisplay display = new ProgressDisplay(progress, stderr);
    DaemonThreads.start(
        "progress",
        terminal.stderr() ? () -> display.drawBar(terminal.columns()) : display::printLines);
    return display;
  }

  private void printLines() throws InterruptedException {
    while (!open.await(MILLIS_BETWEEN_LINES, MILLISECONDS)) {
      Progress now = progress.get();
      stderr.info(now.slicesDone() + " of " + now.slices() + " slices done: " + pace(now));
    }
  }

  private void drawBar(int columns) throws InterruptedException {
    try (ProgressBar bar =
        ProgressBar.builder()
            .setStyle(ProgressBarStyle.ASCII)
            .setConsumer(new DelegatingProgressBarConsumer(this::show, columns - 1))
            .setUpdateIntervalMillis(MILLIS_BETWEEN_BARS)
            .continuousUpdate()
            .hideEta()
            .build()) {
      while (!open.await(MILLIS_BETWEEN_BARS, MILLISECONDS)) {
        Progress now = progress.get();
        bar.setExtraMessage(pace(now));
        // The number of slices is not known until the accounts are.
        bar.maxHint(now.slices() == 0 ? -1 : now.slices()).stepTo(now.slicesDone());
      }
    }
  }

  private synchronized void show(String bar) {
    if (open.getCount() > 0) {
      stderr.status(bar);
    }
  }

  private String pace(Progress now) {
    return pace(now, Duration.ofNanos(System.nanoTime() - startNanos));
  }

  static String pace(Progress now, Duration elapsed) {
    double rate = now.requests() * 1000.0 / Math.max(1, elapsed.toMillis());
    String pace =
        HumanFormat.count(now.rows(), "row")
            + (rate == 0 ? "" : ", " + HumanFormat.tenths(rate) + " req/s");
    if (now.slicesDone() == 0) {
      return pace;
    }
    Duration left =
        elapsed.dividedBy(now.slicesDone()).multipliedBy(now.slices() - now.slicesDone());
    return pace + ", " + HumanFormat.duration(left) + " left";
  }

  @Override
  public synchronized void close() {
    open.countDown();
    stderr.status("");
  }
}
