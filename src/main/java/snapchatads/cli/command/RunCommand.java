package snapchatads.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import snapchatads.cli.console.StopSignal;
import snapchatads.cli.context.CommandContext;
import snapchatads.cli.context.ExitCode;
import snapchatads.cli.context.PreparedSync;
import snapchatads.cli.context.QuietOption;
import snapchatads.cli.context.StreamOptions;
import snapchatads.cli.context.SummaryOption;
import snapchatads.cli.target.StateFile;
import snapchatads.cli.target.TargetProcess;
import snapchatads.support.Product;
import snapchatads.tap.result.SyncResult;

@Command(
    description = RunCommand.PURPOSE,
    customSynopsis = Product.NAME + " run [OPTIONS] --state FILE -- TARGET [ARGUMENTS]",
    footer = {
      "",
      "Only one run at a time can use a state file. Only state that the target has",
      "confirmed is saved. The run fails if the tap or the target fails.",
      "",
      "Example:",
      "  tap-snapchat-ads run -c config.json -s state.json -- target-postgres -c pg.json"
    })
final class RunCommand implements CliCommand {
  static final String PURPOSE = "Sync into a Singer target, and keep its state.";
  private static final String APPEND_NOTICE =
      "Each run sends recent days again, so a target that only appends, such as target-csv, will"
          + " repeat them. For files or tables that stay right, use `tap-snapchat-ads load`.";

  @Option(
      names = {"-s", "--state"},
      required = true,
      paramLabel = "FILE",
      description = "Where state is kept. A missing file means a first run.")
  Path statePath = Path.of("");

  @Mixin final StreamOptions streams = new StreamOptions();
  @Mixin final SummaryOption summary = new SummaryOption();
  @Mixin final QuietOption quiet = new QuietOption();

  @Parameters(
      arity = "1..*",
      paramLabel = "TARGET",
      description = "The target and its arguments. No shell is involved.")
  List<String> command = new ArrayList<>();

  @Override
  public ExitCode run(CommandContext invocation) throws Exception {
    // The lock comes first, so that a run that is turned away leaves the other's summary alone.
    try (StateFile state = new StateFile(statePath)) {
      return summary.around(
          invocation, () -> quiet.around(invocation.stderr(), () -> feedTarget(invocation, state)));
    }
  }

  private SyncResult feedTarget(CommandContext invocation, StateFile state)
      throws SQLException, IOException, InterruptedException {
    try (PreparedSync job =
            PreparedSync.open(invocation, streams, state.exists() ? statePath : null);
        TargetProcess target = new TargetProcess(command, invocation.stderr(), state)) {
      invocation.stderr().info(APPEND_NOTICE);
      StopSignal stopSync = new StopSignal();
      invocation.environment().stopSignal().onRaise(stopSync::raise);
      invocation.environment().stopSignal().onRaise(target::terminate);
      target.onExit(stopSync::raise);
      SyncResult outcome = job.sync(job.singer(target.input()), stopSync);
      List<String> problems = target.finish();
      problems.forEach(invocation.stderr()::error);
      return outcome.with(problems);
    }
  }
}
