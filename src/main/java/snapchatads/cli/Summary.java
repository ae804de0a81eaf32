package snapchatads.cli;

import static snapchatads.cli.TextTable.left;
import static snapchatads.cli.TextTable.right;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import snapchatads.tap.Outcome;
import snapchatads.tap.Outcome.Spend;
import snapchatads.tap.Outcome.Tally;

/** What a sync did, in a few lines for a person. */
record Summary(Outcome outcome, Duration elapsed) {

  long rows() {
    return outcome.tallies().stream().mapToLong(Tally::rows).sum();
  }

  /** One tally for each stream, over all accounts. */
  List<Tally> streams() {
    Map<String, Tally> totals = new LinkedHashMap<>();
    for (Tally tally : outcome.tallies()) {
      totals.merge(
          tally.stream(),
          tally,
          (a, b) -> new Tally(a.stream(), null, a.rows() + b.rows(), a.requests() + b.requests()));
    }
    return List.copyOf(totals.values());
  }

  void print(Stderr stderr) {
    stderr.print("");
    TextTable streams =
        new TextTable(List.of(left("stream"), right("rows"), right("requests")), stderr::print);
    for (Tally stream : streams()) {
      streams.add(stream.stream(), Text.count(stream.rows()), Text.count(stream.requests()));
    }
    streams.flush();
    if (!outcome.spend().isEmpty()) {
      stderr.print("");
      TextTable spend =
          new TextTable(List.of(left("account"), right("spend"), left("currency")), stderr::print);
      for (Spend account : outcome.spend()) {
        spend.add(account.accountName(), Text.money(account.amount()), account.currency());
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
        + Text.count(rows(), "row")
        + (outcome.requests() == 0 ? "" : " from " + Text.count(outcome.requests(), "request"))
        + " in "
        + Text.duration(elapsed)
        + (failures == 0 ? "" : ", " + Text.count(failures, "failure"))
        + (warnings == 0 ? "" : ", " + Text.count(warnings, "warning"))
        + ".";
  }
}
