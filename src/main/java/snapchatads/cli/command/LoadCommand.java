package snapchatads.cli.command;

import java.sql.SQLException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import snapchatads.cli.context.CommandContext;
import snapchatads.cli.context.DestinationOptions;
import snapchatads.cli.context.ExitCode;
import snapchatads.cli.context.PreparedSync;
import snapchatads.cli.context.QuietOption;
import snapchatads.cli.context.StreamOptions;
import snapchatads.cli.context.SummaryOption;
import snapchatads.destination.Destination;
import snapchatads.support.InputException;
import snapchatads.support.Product;
import snapchatads.tap.result.SyncResult;

@Command(
    description = LoadCommand.PURPOSE,
    customSynopsis = Product.NAME + " load [OPTIONS] --into DEST",
    footer = {
      "",
      "The state is kept in the destination. Each run adds the new days and replaces",
      "those that Snap may have restated, so no row repeats.",
      "",
      "Examples:",
      "  tap-snapchat-ads load --demo --into snap",
      "  tap-snapchat-ads load -c config.json --into lake --format parquet",
      "  tap-snapchat-ads load -c config.json --into postgresql://me@localhost/ads"
    })
final class LoadCommand implements CliCommand {
  static final String PURPOSE = "Keep CSV files, Parquet files or PostgreSQL up to date.";

  @Mixin final DestinationOptions into = new DestinationOptions();
  @Mixin final StreamOptions streams = new StreamOptions();
  @Mixin final SummaryOption summary = new SummaryOption();
  @Mixin final QuietOption quiet = new QuietOption();

  @Override
  public ExitCode run(CommandContext invocation) throws Exception {
    invocation.stderr().hideMetrics();
    return summary.around(
        invocation, () -> quiet.around(invocation.stderr(), () -> load(invocation)));
  }

  private SyncResult load(CommandContext invocation) throws SQLException {
    try (PreparedSync job = PreparedSync.open(invocation, streams, null)) {
      Destination destination =
          into.choose(invocation, job.config())
              .orElseThrow(
                  () ->
                      new InputException(
                          "Say where to load: --into FOLDER, or --into postgresql://user@host/db."));
      return job.sync(destination, invocation.environment().stopSignal());
    }
  }
}
