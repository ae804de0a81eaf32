package snapchatads.benchmark;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.concurrent.Callable;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.snap.Workloads;

/** The report's page and a view, over 28 days of so many ads. The rows that count are ads' days. */
record ClientReports(Bench bench, int ads) {
  Callable<Bench.Timing> page() throws Exception {
    LongSummaryStatistics spend = serve();
    Path page = bench.file("report.html");
    return timed(
        bench.tap("report", bench.firstDay() + ".." + bench.lastDay(), "--html", page.toString()),
        page,
        spend,
        "%,.2f of spend");
  }

  Callable<Bench.Timing> view() throws Exception {
    LongSummaryStatistics spend = serve();
    String query =
        """
        SELECT SUM(spend) FROM (
          SELECT SUM(spend_amount) AS spend FROM url_report
          WHERE date BETWEEN '%s' AND '%s' GROUP BY base_url, utm_campaign)"""
            .formatted(bench.firstDay(), bench.lastDay());
    return timed(bench.tap("query", query), bench.file("stdout"), spend, "\n%.6f\n");
  }

  private LongSummaryStatistics serve() throws Exception {
    return bench
        .serve(Workloads.hourly(ads), 28)
        .oracle()
        .stats(EntityKind.AD)
        .daily(bench.firstDay().toString(), bench.lastDay().toString())
        .stream()
        .mapToLong(row -> row.count("spend"))
        .summaryStatistics();
  }

  private Callable<Bench.Timing> timed(
      List<String> command, Path output, LongSummaryStatistics spend, String format)
      throws Exception {
    String sum = String.format(Locale.ROOT, format, BigDecimal.valueOf(spend.getSum(), 6));
    Bench.OutputCheck check =
        stdout ->
            new Bench.Output(
                spend.getCount(), 0, Files.readString(output).contains(sum) ? "" : "no " + sum);
    bench.time(command, null, check);
    return () -> bench.time(command, null, check);
  }
}
