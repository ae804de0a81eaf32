package snapchatads.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/** Draws the two headline workloads as bars, one for each tap that has been timed. */
final class Chart {
  private static final int LONGEST_BAR = 400;
  private static final int LINE = 26;

  private final StringBuilder shapes = new StringBuilder();
  private int y;

  private Chart() {}

  static void draw(List<Measurement> results, Path file) throws IOException {
    Chart chart = new Chart();
    chart.group(results, Workload.AGENCY, "Agency, 90 days, at 10 requests a second");
    chart.group(results, Workload.HOURLY, "100 ads by the hour, 42 days, no rate limit");
    Files.writeString(
        file,
        String.format(
            Locale.ROOT,
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="760" height="%d" font-family="sans-serif" font-size="14">
            <rect width="100%%" height="100%%" fill="#fff"/>
            %s<text x="12" y="%d" font-size="12" fill="#555">Whole process against a simulated server. Shorter is better.</text>
            </svg>
            """,
            chart.y + LINE + 8,
            chart.shapes,
            chart.y + LINE - 4));
  }

  private void group(List<Measurement> results, Workload workload, String title) {
    List<Measurement> bars =
        results.stream()
            .filter(result -> result.workload().equals(workload.label()))
            .sorted(Comparator.comparingDouble(Measurement::seconds))
            .toList();
    y += LINE;
    shapes.append("<text x=\"12\" y=\"" + y + "\" font-weight=\"bold\">" + title + "</text>\n");
    for (Measurement bar : bars) {
      y += LINE;
      long width = Math.round(LONGEST_BAR * bar.seconds() / bars.get(bars.size() - 1).seconds());
      shapes.append(
          String.format(
              Locale.ROOT,
              """
              <text x="12" y="%d">%s</text>
              <rect x="150" y="%d" width="%d" height="18" fill="#2b6cb0"/>
              <text x="%d" y="%d">%.1f s, %,d requests</text>
              """,
              y,
              StringEscapeUtils.escapeXml10(bar.tap()),
              y - 14,
              width,
              158 + width,
              y,
              bar.seconds(),
              bar.requests()));
    }
    y += 8;
  }
}
