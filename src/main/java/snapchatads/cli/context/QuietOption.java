package snapchatads.cli.context;

import java.util.concurrent.Callable;
import picocli.CommandLine.Option;
import snapchatads.cli.console.Stderr;
import snapchatads.tap.result.SyncResult;
import snapchatads.tap.result.SyncResult.Notice;

/** Keeps a clean sync silent, and ends any other with what concerns its numbers. */
public final class QuietOption {
  @Option(
      names = {"-q", "--quiet"},
      description = "Print nothing unless the run fails, or numbers are missing or in doubt.")
  boolean quiet;

  /** Goes inside {@link SummaryOption#around}. What is held back is printed as the process ends. */
  public SyncResult around(Stderr stderr, Callable<SyncResult> sync) throws Exception {
    if (!quiet) {
      return sync.call();
    }
    stderr.hold();
    SyncResult result = sync.call();
    result.warnings().stream()
        .filter(Notice::doubtful)
        .forEach(warning -> stderr.problem("WARN " + warning.message()));
    result.failures().forEach(failure -> stderr.error(failure.message()));
    return result;
  }
}
