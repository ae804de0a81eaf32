package snapchatads.report.html;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.report.ReportFigure;
import snapchatads.report.ReportLine;
import snapchatads.report.ReportSubject;

/** The lines with the most spend, and one for all the others, so that nothing is left out. */
record RankingTable(
    String title, String subject, String note, List<FigureCell> headings, List<RankingRow> rows) {
  private static final int MOST_ROWS = 10;

  /** A smaller change gets no color, so that the larger ones stand out. */
  private static final int NOTABLE_PERCENT = 3;

  /**
   * @param share of the largest row's spend; null in the row of the others
   */
  record RankingRow(
      String name, @Nullable String campaign, @Nullable String share, List<FigureCell> cells) {}

  /**
   * @param trend good, bad or flat
   * @param minor whether a phone leaves it out of a table
   */
  record FigureCell(
      String label,
      boolean isMoney,
      String value,
      String previous,
      String change,
      String trend,
      boolean minor) {
    private static final List<ReportFigure> MINOR =
        List.of(
            ReportFigure.IMPRESSIONS,
            ReportFigure.SWIPES,
            ReportFigure.CPM,
            ReportFigure.SWIPE_RATE_PERCENT);

    static List<FigureCell> of(ReportLine line) {
      return Stream.of(ReportFigure.values()).map(figure -> of(figure, line)).toList();
    }

    private static FigureCell of(ReportFigure figure, ReportLine line) {
      String change = figure.changeText(line);
      BigDecimal percent = Objects.requireNonNullElse(figure.change(line), BigDecimal.ZERO);
      double gain = figure.better * percent.doubleValue();
      return new FigureCell(
          figure.label,
          figure.isMoney(),
          figure.text(line.current()),
          figure.text(line.previous()),
          change.replace('-', '−'),
          gain >= NOTABLE_PERCENT ? "good" : gain <= -NOTABLE_PERCENT ? "bad" : "flat",
          // Regions have no purchases.
          line.current().purchases() == null
              ? figure.compareTo(ReportFigure.CPM) > 0
              : MINOR.contains(figure));
    }
  }

  /** There is at least one line. */
  static RankingTable of(ReportSubject subject, List<ReportLine> lines) {
    int shown = lines.size() <= MOST_ROWS + 1 ? lines.size() : MOST_ROWS;
    double most = spend(lines.get(0));
    List<RankingRow> rows = new ArrayList<>();
    for (ReportLine line : lines.subList(0, shown)) {
      String share = DayChart.percent(most > 0 ? spend(line) / most : 0);
      rows.add(new RankingRow(subject.label(line), line.campaign(), share, FigureCell.of(line)));
    }
    List<ReportLine> rest = lines.subList(shown, lines.size());
    if (!rest.isEmpty()) {
      String plural = subject.plural.toLowerCase(Locale.ROOT);
      rows.add(
          new RankingRow(
              String.format(Locale.ROOT, "%,d other %s", rest.size(), plural),
              null,
              null,
              FigureCell.of(rest.stream().reduce(ReportLine.EMPTY, ReportLine::plus))));
    }
    String note =
        subject.isEstimated() ? "Snap's estimates, which need not add up to the total" : "";
    return new RankingTable(subject.plural, subject.singular, note, rows.get(0).cells(), rows);
  }

  private static double spend(ReportLine line) {
    return Objects.requireNonNullElse(line.current().spend(), BigDecimal.ZERO).doubleValue();
  }
}
