package snapchatads.cli.command;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import snapchatads.cli.context.CommandContext;
import snapchatads.cli.context.ExitCode;
import snapchatads.cli.output.QueryFormat;
import snapchatads.cli.query.QueryWarnings;
import snapchatads.cli.report.HtmlReport;
import snapchatads.cli.report.ReportOutput;
import snapchatads.cli.report.ReportRun;
import snapchatads.cli.report.RowsReport;
import snapchatads.cli.report.TextReport;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.report.AttributionText;
import snapchatads.report.ReportPeriod;
import snapchatads.report.ReportSubject;
import snapchatads.report.html.ReportPage;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;
import snapchatads.support.Product;

@Command(
    description = ReportCommand.PURPOSE,
    customSynopsis = Product.NAME + " report [OPTIONS] [PERIOD]",
    footer = {
      "",
      "Examples:",
      "  tap-snapchat-ads report --demo",
      "  tap-snapchat-ads report -c config.json last-month --by ad --format csv",
      "  tap-snapchat-ads report --demo --account 'Dune Scents' --html dune.html"
    })
final class ReportCommand implements CliCommand {
  static final String PURPOSE = "Compare spend and results with the period before.";

  @Parameters(
      arity = "0..1",
      paramLabel = "PERIOD",
      description = "last-week, last-month, last-N-days or FROM..TO. Default: last-7-days.")
  String period = "last-7-days";

  @Option(
      names = "--by",
      paramLabel = "WHAT",
      description =
          "account, campaign (the default), ad-squad, ad, creative, url, country or region.")
  String by = "campaign";

  @Option(
      names = "--account",
      paramLabel = "ID",
      description = "Only the ad account with this id or name. May be repeated.")
  List<String> accounts = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or jsonl.")
  @Nullable QueryFormat format;

  @Option(names = "--html", paramLabel = "FILE", description = "Write a page to send to a client.")
  @Nullable Path html;

  @Override
  public ExitCode run(CommandContext invocation) throws Exception {
    if (html != null && format != null) {
      throw new InputException("--html and --format each choose the output. Give one of them.");
    }
    Instant now = invocation.environment().clock().instant();
    ReportPeriod days = ReportPeriod.parse(period, now);
    ReportSubject subject = subject();
    List<ReportSubject> subjects = html == null ? List.of(subject) : ReportPage.subjects(subject);
    Config config = forViews(invocation.configWithCredentials());
    String attribution = AttributionText.of(config.attribution());
    ReportOutput output;
    if (html != null) {
      boolean demo = invocation.options().demo || config.get(Settings.DEMO);
      output = new HtmlReport(html, new ReportPage(attribution, demo, now), invocation.stderr());
    } else if (format == null || format == QueryFormat.TABLE) {
      output = new TextReport(invocation.stdout(), subject, attribution);
    } else {
      output = new RowsReport(invocation.stdout(), format, subject);
    }
    ReportRun run = new ReportRun(config, invocation.connections(config, now), days, subjects);
    return QueryWarnings.verdict(run.into(output, accounts), config, invocation.stderr());
  }

  private ReportSubject subject() {
    for (ReportSubject subject : ReportSubject.values()) {
      if (subject.word().equalsIgnoreCase(by.replace('_', '-'))) {
        return subject;
      }
    }
    List<String> words = Stream.of(ReportSubject.values()).map(ReportSubject::word).toList();
    throw new InputException("--by takes " + NameMatcher.either(words) + ".");
  }

  /**
   * Without the settings that shape a sync's streams, which could cut a sum short or hide a view.
   */
  private static Config forViews(Config given) {
    if (!given.usesBundledDriver()) {
      throw new InputException(
          "report reads the views of the built-in driver. Use a config without driver_jar and jdbc_url.");
    }
    return given
        .find(Settings.JDBC_URL)
        .map(url -> given.overriddenBy(Config.ofConnection(url, new Properties())))
        .orElse(given)
        .without(Settings.START_DATE)
        .without(Settings.END_DATE)
        .without(Settings.MAX_ROWS)
        .without(Settings.REPORTS)
        .without(Settings.EXCLUDE_METRICS);
  }
}
