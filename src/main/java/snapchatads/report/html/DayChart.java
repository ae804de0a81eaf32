package snapchatads.report.html;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.report.AccountReport;
import snapchatads.report.DayText;
import snapchatads.report.MetricSums;
import snapchatads.report.ReportFigure;

/**
 * One figure by day, beside the period before. Places are in percent of the plot, so that it fits
 * any width while its text keeps its size. The template calls the methods that are not private.
 */
record DayChart(
    String title, ReportFigure figure, AccountReport report, BigDecimal step, int steps) {
  private static final int MOST_STEPS = 4;
  private static final int MOST_DAY_LABELS = 7;

  record AxisLabel(String at, String text) {}

  /** A bar, or a point with the line that leads to it. */
  record DayMark(
      String style,
      String tip,
      String x,
      String y,
      String left,
      String width,
      String height,
      String fromX,
      @Nullable String fromY) {}

  static DayChart of(String title, ReportFigure figure, AccountReport report) {
    double top =
        report.byDay().values().stream()
            .map(figure::of)
            .filter(Objects::nonNull)
            .mapToDouble(BigDecimal::doubleValue)
            .filter(value -> value > 0)
            .max()
            .orElse(1);
    int power = (int) Math.floor(Math.log10(top / MOST_STEPS));
    BigDecimal step =
        Stream.of(1, 2, 5, 10)
            .map(digit -> BigDecimal.valueOf(digit, -power))
            .filter(size -> size.doubleValue() * (MOST_STEPS + 1) >= top)
            .findFirst()
            .orElseThrow();
    return new DayChart(title, figure, report, step, (int) Math.ceil(top / step.doubleValue()));
  }

  boolean bars() {
    return figure == ReportFigure.SPEND;
  }

  boolean dense() {
    return report.days().count() > 2 * MOST_DAY_LABELS;
  }

  List<AxisLabel> levels() {
    boolean inMillions = step.doubleValue() >= 200_000;
    BigDecimal unit = (inMillions ? step.movePointLeft(6) : step).stripTrailingZeros();
    String format = "%,." + Math.max(0, unit.scale()) + "f" + (inMillions ? "M" : "");
    List<AxisLabel> labels = new ArrayList<>();
    for (int level = 0; level <= steps; level++) {
      String text = String.format(Locale.ROOT, format, unit.multiply(new BigDecimal(level)));
      labels.add(new AxisLabel(percent(1 - (double) level / steps), text));
    }
    return labels;
  }

  List<AxisLabel> dates() {
    List<AxisLabel> labels = new ArrayList<>();
    int count = (int) report.days().count();
    for (int i = 0; i < count; i += (count + MOST_DAY_LABELS - 1) / MOST_DAY_LABELS) {
      LocalDate day = report.days().first().plusDays(i);
      labels.add(new AxisLabel(across(i + 0.5), DayText.of(day, count > 300 ? "MMM uu" : "d MMM")));
    }
    return labels;
  }

  List<DayMark> marks() {
    return Stream.concat(marks(report.daysBefore()).stream(), marks(report.days()).stream())
        .toList();
  }

  private List<DayMark> marks(DayRange days) {
    boolean isEarlier = days.equals(report.daysBefore());
    List<DayMark> marks = new ArrayList<>();
    String fromY = null;
    for (int i = 0; i < days.count(); i++) {
      LocalDate day = days.first().plusDays(i);
      MetricSums sums = report.byDay().getOrDefault(day, MetricSums.ZERO);
      BigDecimal value = figure.of(sums);
      if (value == null) {
        fromY = null;
        continue;
      }
      boolean inDoubt = report.gaps().containsKey(day);
      boolean isOpen = report.openDays().contains(day);
      double height = Math.max(0, value.doubleValue() / step.doubleValue() / steps);
      marks.add(
          new DayMark(
              isEarlier ? "earlier" : inDoubt ? "doubtful" : isOpen ? "open" : "final",
              "%s: %s%s"
                  .formatted(
                      DayText.of(day, "EEE d MMM uuuu"),
                      figure.text(sums),
                      inDoubt ? " (not confirmed)" : isOpen ? " (not final)" : ""),
              across(i + 0.5),
              percent(1 - height),
              across(i + (isEarlier ? 0.14 : 0.38)),
              across(isEarlier ? 0.2 : 0.48),
              percent(height),
              across(i - 0.5),
              fromY));
      fromY = percent(1 - height);
    }
    return marks;
  }

  /** The month before can be the longer one. */
  private String across(double days) {
    return percent(days / Math.max(report.days().count(), report.daysBefore().count()));
  }

  static String percent(double share) {
    return String.format(Locale.ROOT, "%.2f%%", 100 * share);
  }
}
