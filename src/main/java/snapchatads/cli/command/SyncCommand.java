package snapchatads.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import snapchatads.cli.context.CommandContext;
import snapchatads.cli.context.ExitCode;
import snapchatads.cli.context.PreparedSync;
import snapchatads.cli.context.SharedOptions;
import snapchatads.cli.context.StreamOptions;
import snapchatads.cli.context.SummaryOption;
import snapchatads.source.Source;
import snapchatads.support.InputException;
import snapchatads.support.Product;
import snapchatads.tap.catalog.Discovery;

/** The command line that Singer prescribes: sync, discover, and describe the tap. */
@Command(
    name = Product.NAME,
    customSynopsis = Product.NAME + " [COMMAND] [OPTIONS]",
    description = {
      "Reads Snapchat Ads data. With no command, writes Singer messages to stdout.",
      "",
      "Commands (each has its own --help):",
      "  auth        " + AuthCommand.PURPOSE,
      "  check       " + CheckCommand.PURPOSE,
      "  load        " + LoadCommand.PURPOSE,
      "  query       " + QueryCommand.PURPOSE,
      "  report      " + ReportCommand.PURPOSE,
      "  run         " + RunCommand.PURPOSE,
      "  completion  " + CompletionCommand.PURPOSE
    },
    footer = {
      "",
      "Examples:",
      "  tap-snapchat-ads --demo --select campaigns",
      "  tap-snapchat-ads load --demo --into snap",
      "  tap-snapchat-ads report --demo last-week",
      "  tap-snapchat-ads auth --config config.json",
      "  tap-snapchat-ads --config config.json --discover > catalog.json",
      "  tap-snapchat-ads --config config.json --catalog catalog.json | target-csv",
      "  tap-snapchat-ads run -c config.json -s state.json -- target-postgres",
      "  tap-snapchat-ads query --demo \"SELECT name, status FROM campaigns\"",
      "",
      "Exit codes: 0 complete, 1 failed, 2 wrong usage or files, 3 partly synced."
    })
public final class SyncCommand implements CliCommand {
  enum AboutFormat {
    TEXT,
    JSON
  }

  @Mixin public final SharedOptions shared = new SharedOptions();
  @Mixin final StreamOptions streams = new StreamOptions();
  @Mixin final SummaryOption summary = new SummaryOption();

  @Option(
      names = {"-s", "--state"},
      paramLabel = "FILE",
      description = "Continue from this state, as a target printed it.")
  @Nullable Path stateFile;

  @Option(
      names = {"-d", "--discover"},
      description = "Print the catalog of streams and columns.")
  boolean discover;

  @Option(names = "--about", description = "Describe the tap and its settings.")
  boolean about;

  @Option(names = "--format", paramLabel = "FORMAT", description = "For --about: text or json.")
  @Nullable AboutFormat format;

  @Option(
      names = {"-V", "--version"},
      description = "Print the version.")
  boolean version;

  @Override
  public ExitCode run(CommandContext invocation) throws Exception {
    if (version) {
      invocation.stdout().println(Product.NAME + " " + Product.version());
    } else if (about) {
      invocation.stdout().println(format == AboutFormat.JSON ? AboutText.json() : AboutText.text());
    } else if (format != null) {
      throw new InputException(
          "--format goes with --about or query, or with load. A sync prints Singer messages.");
    } else if (discover) {
      discover(invocation);
    } else {
      return summary.around(
          invocation,
          () -> {
            try (PreparedSync job = PreparedSync.open(invocation, streams, stateFile)) {
              return job.sync(
                  job.singer(invocation.stdout()), invocation.environment().stopSignal());
            }
          });
    }
    return ExitCode.COMPLETE;
  }

  private void discover(CommandContext invocation) throws SQLException, IOException {
    try (Source source =
        invocation.describe(streams.applyTo(invocation.config(shared.configFile)))) {
      Discovery.write(source, streams.globs, invocation.stdout());
    }
  }
}
