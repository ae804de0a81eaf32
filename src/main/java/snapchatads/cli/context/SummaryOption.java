package snapchatads.cli.context;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import snapchatads.cli.console.Stderr;
import snapchatads.cli.output.SummaryJson;
import snapchatads.cli.output.SummaryText;
import snapchatads.support.FileErrors;
import snapchatads.support.InputException;
import snapchatads.tap.result.SyncResult;

/** Ends a sync with its summary: always on stderr, and in a file if the option asks for one. */
public final class SummaryOption {
  @Option(
      names = "--summary",
      paramLabel = "FILE",
      description = "Write rows, requests, spend, warnings and failures there, as JSON.")
  @Nullable Path file;

  public ExitCode around(CommandContext invocation, Callable<SyncResult> sync) throws Exception {
    long start = System.nanoTime();
    Supplier<Duration> took = () -> Duration.ofNanos(System.nanoTime() - start);
    Stderr stderr = invocation.stderr();
    if (invocation.environment().terminal().stderr() && !invocation.options().verbose) {
      stderr.hideMetrics();
    }
    // Finds a wrong path before the sync, and keeps a killed run from leaving the last summary.
    try {
      write(() -> "");
    } catch (IOException e) {
      throw new InputException(ErrorReport.of(e).messages());
    }
    SyncResult outcome;
    try {
      outcome = sync.call();
    } catch (Exception e) {
      SyncResult failed = SyncResult.NOTHING_READ.with(ErrorReport.of(e).messages());
      write(() -> SummaryJson.of(new SummaryText(failed, took.get()), stderr::masked));
      throw e;
    }
    SummaryText summary = new SummaryText(outcome, took.get());
    // If no row got out, tables would only bury the error.
    boolean delivered = summary.rows() > 0 && !invocation.stdout().isBroken();
    if (delivered || outcome.status() != SyncResult.RunStatus.FAILED) {
      summary.print(stderr);
    }
    write(() -> SummaryJson.of(summary, stderr::masked));
    return switch (outcome.status()) {
      case COMPLETE -> ExitCode.COMPLETE;
      case PARTIAL -> ExitCode.PARTIAL;
      case FAILED -> ExitCode.FAILED;
    };
  }

  private void write(Supplier<String> content) throws IOException {
    try {
      if (file != null) {
        Files.writeString(file, content.get());
      }
    } catch (IOException e) {
      throw new IOException(
          "Cannot write the summary " + file + ": " + FileErrors.reason(e) + ".", e);
    }
  }
}
