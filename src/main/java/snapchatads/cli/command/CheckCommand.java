package snapchatads.cli.command;

import static snapchatads.cli.console.TextTable.left;
import static snapchatads.cli.console.TextTable.right;

import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import snapchatads.cli.console.HumanFormat;
import snapchatads.cli.console.Stdout;
import snapchatads.cli.console.TextTable;
import snapchatads.cli.context.CommandContext;
import snapchatads.cli.context.DestinationOptions;
import snapchatads.cli.context.ExitCode;
import snapchatads.cli.context.PreparedSync;
import snapchatads.cli.context.StreamOptions;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.destination.Destination;
import snapchatads.support.Product;
import snapchatads.tap.Preflight;

@Command(
    description = CheckCommand.PURPOSE,
    customSynopsis = Product.NAME + " check [OPTIONS]",
    footer = {
      "",
      "Exits with 0 only if a sync or load with the same options should succeed.",
      "Also shows what each stream on request would cost.",
      "",
      "Example:",
      "  tap-snapchat-ads check --config config.json --catalog catalog.json"
    })
final class CheckCommand implements CliCommand {
  static final String PURPOSE = "Try the credentials and requests, and estimate the sync.";

  @Mixin final DestinationOptions into = new DestinationOptions();
  @Mixin final StreamOptions streams = new StreamOptions();

  @Option(
      names = {"-s", "--state"},
      paramLabel = "FILE",
      description = "Check this state too, and estimate only what is left to read.")
  @Nullable Path stateFile;

  @Override
  public ExitCode run(CommandContext invocation) throws SQLException, InterruptedException {
    Stdout out = invocation.stdout();
    try (PreparedSync job = PreparedSync.open(invocation, streams, stateFile)) {
      // With a state file, it is a Singer sync that is meant, whatever the config says.
      Config config = stateFile == null ? job.config() : job.config().without(Settings.DESTINATION);
      Destination destination =
          into.choose(invocation, config).orElse(job.singer(OutputStream.nullOutputStream()));
      if (destination.changesRows()) {
        job.selection().keepParentColumns();
      }
      Preflight checkup = Preflight.of(job.source(), job.selection(), destination);
      printAccounts(checkup.accounts(), invocation);
      if (!checkup.problems().isEmpty()) {
        checkup.problems().forEach(invocation.stderr()::error);
        return ExitCode.FAILED;
      }
      if (!job.config().usesBundledDriver()) {
        // Only the bundled driver's requests can be counted.
        out.println("Ready to sync.");
        return ExitCode.COMPLETE;
      }
      double rate = job.config().get(Settings.REQUESTS_PER_SECOND);
      printCosts(checkup.onRequest(), rate, out);
      out.println(
          "Ready to sync: about "
              + HumanFormat.count(checkup.estimatedRequests(), "request")
              + ", which take "
              + timeOf(checkup.estimatedRequests(), rate)
              + " at the rate limit.");
      return ExitCode.COMPLETE;
    }
  }

  private static String timeOf(long requests, double rate) {
    return HumanFormat.duration(Duration.ofMillis(Math.round(requests * 1000 / rate)));
  }

  private static TextTable indented(Stdout out, TextTable.Heading... headings) {
    return new TextTable(List.of(headings), line -> out.println("  " + line));
  }

  private static void printCosts(List<Preflight.StreamCost> costs, double rate, Stdout out) {
    if (costs.isEmpty()) {
      return;
    }
    out.println("Streams on request, and roughly what their first sync takes");
    TextTable table =
        indented(out, left("stream"), left("selected"), right("requests"), right("time"));
    for (Preflight.StreamCost cost : costs) {
      table.add(
          cost.stream(),
          cost.selected() ? "yes" : "no",
          HumanFormat.count(cost.requests()),
          timeOf(cost.requests(), rate));
    }
    table.flush();
    out.println("");
  }

  private static void printAccounts(
      List<Preflight.AccountCheck> accounts, CommandContext invocation) {
    Stdout out = invocation.stdout();
    for (String id : accounts.stream().map(a -> a.account().organizationId()).distinct().toList()) {
      List<Preflight.AccountCheck> own =
          accounts.stream().filter(a -> a.account().organizationId().equals(id)).toList();
      out.println(
          HumanFormat.defuse("Organization " + own.get(0).organizationName() + " (" + id + ")"));
      TextTable table =
          indented(
              out,
              left("account id"),
              left("name"),
              left("zone"),
              left("currency"),
              left("selected"),
              left("stats"));
      for (Preflight.AccountCheck check : own) {
        String problem = check.statsProblem();
        table.add(
            check.account().id(),
            check.account().name(),
            check.account().timezone(),
            check.account().currency(),
            check.selected() ? "yes" : "no",
            problem == null ? "readable" : invocation.stderr().masked(problem));
      }
      table.flush();
      out.println("");
    }
  }
}
