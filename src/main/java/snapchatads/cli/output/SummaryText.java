package snapchatads.cli.output;

import static snapchatads.cli.console.TextTable.left;
import static snapchatads.cli.console.TextTable.right;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import snapchatads.cli.console.HumanFormat;
import snapchatads.cli.console.Stderr;
import snapchatads.cli.console.TextTable;
import snapchatads.tap.result.SyncResult;
import snapchatads.tap.result.SyncResult.Spend;
import snapchatads.tap.result.SyncResult.Tally;

/** What a sync did, in a few lines for a person. */
public record SummaryText(SyncResult outcome, Duration elapsed) {

  public long rows() {
    return outcome.tallies().stream().mapToLong(Tally::rows).sum();
  }

  /** One tally for each stream, over all accounts. */
  List<Tally> streams() {
    Map<String, Tally> totals = new LinkedHashMap<>();
    for (Tally tally : outcome.tallies()) {
      totals.merge(
          tally.stream(),
          tally,
          (a, b) ->
              new Tally(
                  a.stream(),
                  null,
                  a.selected() || b.selected(),
                  a.rows() + b.rows(),
                  a.requests() + b.requests()));
    }
    return List.copyOf(totals.values());
  }

  public void print(Stderr stderr) {
    stderr.print("");
    TextTable streams =
        new TextTable(List.of(left("stream"), right("rows"), right("requests")), stderr::print);
    for (Tally stream : streams()) {
      streams.add(
          stream.stream(),
          stream.selected() ? HumanFormat.count(stream.rows()) : "-",
          HumanFormat.count(stream.requests()));
    }
    streams.flush();
    if (!outcome.spend().isEmpty()) {
      stderr.print("");
      TextTable spend =
          new TextTable(List.of(left("account"), right("spend"), left("currency")), stderr::print);
      for (Spend account : outcome.spend()) {
        spend.add(account.accountName(), HumanFormat.money(account.amount()), account.currency());
      }
      spend.flush();
    }
    stderr.print("");
    stderr.print(lastLine());
  }

  private String lastLine() {
    int warnings = outcome.warnings().size();
    int failures = outcome.failures().size();
    String status =
        switch (outcome.status()) {
          case COMPLETE -> "Complete: ";
          case PARTIAL -> "Partial: ";
          case FAILED -> "Failed: ";
        };
    return status
        + HumanFormat.count(rows(), "row")
        + (outcome.requests() == 0
            ? ""
            : " from " + HumanFormat.count(outcome.requests(), "request"))
        + " in "
        + HumanFormat.duration(elapsed)
        + (failures == 0 ? "" : ", " + HumanFormat.count(failures, "failure"))
        + (warnings == 0 ? "" : ", " + HumanFormat.count(warnings, "warning"))
        + ".";
  }
}
