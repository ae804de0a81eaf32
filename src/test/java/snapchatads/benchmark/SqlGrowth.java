package snapchatads.benchmark;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.Workloads;

/**
 * Queries that could take the square of their rows, over 42 days of hours of so many ads. Both add
 * up how far each hour's spend is from that of the hour before.
 */
record SqlGrowth(Bench bench, int ads) {
  Callable<Bench.Timing> selfJoin() throws Exception {
    return timed(
        """
        SELECT SUM(ABS(a.spend - b.spend)) FROM ad_stats_hourly a JOIN ad_stats_hourly b
          ON a.id = b.id AND b.start_time = a.start_time - INTERVAL '1' HOUR
        WHERE a.date BETWEEN $days AND b.date BETWEEN $days""");
  }

  Callable<Bench.Timing> window() throws Exception {
    return timed(
        """
        SELECT SUM(ABS(step)) FROM (
          SELECT spend - LAG(spend) OVER (PARTITION BY id ORDER BY start_time) step
          FROM ad_stats_hourly WHERE date BETWEEN $days)""");
  }

  private Callable<Bench.Timing> timed(String query) throws Exception {
    Oracle oracle = bench.serve(Workloads.hourly(ads), 42).oracle();
    String first = bench.firstDay().toString();
    String last = bench.lastDay().toString();
    long count = 0;
    long steps = 0;
    for (Entity ad : oracle.entities(EntityKind.AD)) {
      List<Oracle.OracleRow> hours = oracle.stats(ad).hourly(first, last).rows();
      count += hours.size();
      for (int i = 1; i < hours.size(); i++) {
        steps += Math.abs(hours.get(i).count("spend") - hours.get(i - 1).count("spend"));
      }
    }
    long rows = count;
    String expected = Long.toString(steps);
    Bench.OutputCheck check =
        stdout -> {
          String sum = Files.readAllLines(stdout).get(1);
          return new Bench.Output(rows, 0, sum.equals(expected) ? "" : sum + " is not " + expected);
        };
    // Both hold their rows in memory.
    List<String> command = new ArrayList<>(List.of("env", "JAVA_OPTS=-Xmx1g"));
    command.addAll(
        bench.tap("query", query.replace("$days", "'" + first + "' AND '" + last + "'")));
    bench.time(command, null, check);
    return () -> bench.time(command, null, check);
  }
}
