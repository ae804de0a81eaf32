package snapchatads.cli.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import snapchatads.cli.console.HumanFormat;
import snapchatads.cli.console.Stdout;
import snapchatads.cli.console.TextTable;
import snapchatads.cli.console.TextTable.Heading;
import snapchatads.report.AccountReport;
import snapchatads.report.DayText;
import snapchatads.report.ReportFigure;
import snapchatads.report.ReportLine;
import snapchatads.report.ReportSubject;

/** A table for each account, in which each figure has its change below it. */
public record TextReport(Stdout out, ReportSubject subject, String attribution)
    implements ReportOutput {
  @Override
  public void add(AccountReport report) throws IOException {
    List<String> text = new ArrayList<>();
    text.add(
        HumanFormat.defuse(
            "%s (%s, %s)".formatted(report.name(), report.currency(), report.days().zone())));
    text.add(DayText.of(report.days()) + ", compared with " + DayText.of(report.daysBefore()));
    report.doubts().forEach(doubt -> text.add(HumanFormat.defuse("NOT CONFIRMED. " + doubt)));
    report.finality().ifPresent(text::add);
    text.add("");
    List<Heading> headings = new ArrayList<>(List.of(TextTable.left(subject.singular)));
    Stream.of(ReportFigure.values()).forEach(figure -> headings.add(TextTable.right(figure.label)));
    TextTable table = new TextTable(headings, text::add);
    addLine(table, "Whole account", report.total());
    if (subject != ReportSubject.ACCOUNT) {
      report.linesOf(subject).forEach(line -> addLine(table, subject.label(line), line));
    }
    table.flush();
    out.println(String.join("\n", text) + "\n");
  }

  private static void addLine(TextTable table, String label, ReportLine line) {
    table.add(cells(label, figure -> figure.text(line.current())));
    String[] changes =
        cells(
            line.campaign() == null ? "" : "  in " + line.campaign(),
            each -> each.changeText(line));
    if (!String.join("", changes).isEmpty()) {
      table.add(changes);
    }
  }

  private static String[] cells(String first, Function<ReportFigure, String> text) {
    return Stream.concat(Stream.of(first), Stream.of(ReportFigure.values()).map(text))
        .toArray(String[]::new);
  }

  @Override
  public void finish() throws IOException {
    if (subject.isEstimated()) {
      out.println(subject.plural + " are Snap's estimates, and need not add up to the account.");
    }
    out.println(attribution);
  }
}
