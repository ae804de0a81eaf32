package snapchatads.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import snapchatads.config.Product;
import snapchatads.tap.Outcome;
import snapchatads.tap.Outcome.Notice;

@Command(
    description = RunCommand.PURPOSE,
    customSynopsis = Product.NAME + " run [OPTIONS] --state FILE -- TARGET [ARGUMENTS]",
    footer = {
      "",
      "Only one run at a time can use a state file. Only state that the target has",
      "confirmed is saved. The run fails if the tap or the target fails.",
      "",
      "Example:",
      "  tap-snapchat-ads run -c config.json -s state.json -- target-csv -c csv.json"
    })
final class RunCommand implements Action {
  static final String PURPOSE = "Sync into a target and keep its state: the command for cron.";

  @Option(
      names = {"-s", "--state"},
      required = true,
      paramLabel = "FILE",
      description = "Where state is kept. A missing file means a first run.")
  Path statePath = Path.of("");

  @Mixin final StreamOptions streams = new StreamOptions();
  @Mixin final SummaryOption summary = new SummaryOption();

  @Option(
      names = {"-q", "--quiet"},
      description = "Print nothing unless the run fails.")
  boolean quiet;

  @Parameters(
      arity = "1..*",
      paramLabel = "TARGET",
      description = "The target and its arguments. No shell is involved.")
  List<String> command = new ArrayList<>();

  @Override
  public ExitCode run(Invocation invocation) throws Exception {
    if (quiet) {
      invocation.stderr().hold();
      invocation.stderr().hideMetrics();
    }
    // The lock comes first, so that a run that is turned away leaves the other's summary alone.
    try (StateFile state = StateFile.lock(statePath)) {
      return summary.around(invocation, () -> feedTarget(invocation, state));
    }
  }

  private Outcome feedTarget(Invocation invocation, StateFile state)
      throws SQLException, IOException, InterruptedException {
    try (Job job = Job.open(invocation, streams, state.exists() ? statePath : null);
        Target target = Target.start(command, invocation, state)) {
      StopSignal stopSync = new StopSignal();
      invocation.environment().stopSignal().onRaise(stopSync::raise);
      invocation.environment().stopSignal().onRaise(target::terminate);
      target.onExit(stopSync::raise);
      Outcome outcome = job.sync(target.input(), stopSync);
      List<String> problems = target.finish();
      problems.forEach(invocation.stderr()::error);
      return problems.isEmpty() ? outcome : failed(outcome, problems);
    }
  }

  private static Outcome failed(Outcome outcome, List<String> problems) {
    List<Notice> failures = new ArrayList<>(outcome.failures());
    problems.forEach(problem -> failures.add(new Notice(null, null, problem)));
    return new Outcome(
        Outcome.Status.FAILED,
        outcome.tallies(),
        outcome.warnings(),
        failures,
        outcome.spend(),
        outcome.reconciliation(),
        outcome.requests());
  }
}
