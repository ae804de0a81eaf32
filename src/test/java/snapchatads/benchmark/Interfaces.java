package snapchatads.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.snap.Workloads;

/** The workloads other than a Snapchat Ads sync. The SQL ones read the hourly workload's rows. */
record Interfaces(Bench bench) {
  private static final int FOREIGN_ROWS = 1_000_000;

  Callable<Bench.Timing> queryCsv() throws Exception {
    LongSummaryStatistics spend = serveHourly();
    return warmed(
        bench.tap("query", "SELECT * FROM ad_stats_hourly WHERE " + days()), sumsTo(spend));
  }

  Callable<Bench.Timing> queryJoin() throws Exception {
    LongSummaryStatistics spend = serveHourly();
    String query =
        """
        SELECT c.name, a.status, s.date, SUM(s.spend) AS spend, SUM(s.conversion_purchases)
        FROM campaigns c JOIN ads a ON a.campaign_id = c.id JOIN ad_stats_hourly s ON s.id = a.id
        WHERE %s GROUP BY c.name, a.status, s.date
        """
            .formatted(days());
    return warmed(bench.tap("query", query), sumsTo(spend));
  }

  Callable<Bench.Timing> jdbcScan() throws Exception {
    LongSummaryStatistics spend = serveHourly();
    String url =
        bench.config().properties().stream()
            .filter(setting -> setting.getValue().isValueNode())
            .map(setting -> setting.getKey() + "=" + setting.getValue().asText())
            .collect(Collectors.joining(";", "jdbc:snapchatads:", ""));
    return warmed(bench.java(JdbcScan.class, url, "SELECT * FROM ad_stats_hourly"), sumsTo(spend));
  }

  Callable<Bench.Timing> foreignTable() throws Exception {
    String url = "jdbc:h2:" + bench.file("foreign");
    List<String> kinds =
        List.of(
            "X * 7",
            "'text ' || X",
            "CAST(X / 100.0 AS DECIMAL(12, 2))",
            "DATEADD(SECOND, X, TIMESTAMP '2026-01-01 00:00:00')");
    String columns =
        IntStream.range(0, 19)
            .mapToObj(i -> kinds.get(i % kinds.size()) + " AS c" + i)
            .collect(Collectors.joining(", "));
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE wide AS SELECT X AS id, %s FROM SYSTEM_RANGE(1, 1) LIMIT 0"
              .formatted(columns));
      statement.execute("ALTER TABLE wide ALTER COLUMN id SET NOT NULL");
      statement.execute("ALTER TABLE wide ADD PRIMARY KEY (id)");
      for (int from = 1; from <= FOREIGN_ROWS; from += 50_000) {
        statement.execute(
            "INSERT INTO wide SELECT X, "
                + columns
                + " FROM SYSTEM_RANGE("
                + from
                + ", "
                + (from + 49_999)
                + ")");
      }
    }
    bench.config().put("jdbc_url", url).put("table", "wide");
    return warmed(bench.tap(), Interfaces::checkForeign);
  }

  private static Bench.Output checkForeign(Path stdout) throws IOException {
    LongSummaryStatistics values = new LongSummaryStatistics();
    try (var messages =
        Bench.JSON.readerFor(JsonNode.class).<JsonNode>readValues(stdout.toFile())) {
      messages.forEachRemaining(
          message -> {
            if (message.path("record").size() == 20) {
              values.accept(message.path("record").path("C0").asLong());
            }
          });
    }
    return compared(values.getCount(), values.getSum(), 7L * FOREIGN_ROWS * (FOREIGN_ROWS + 1) / 2);
  }

  /** A command that needs no server, and whose output must hold a text. */
  Callable<Bench.Timing> startUp(String text, String option) throws Exception {
    return warmed(bench.tap(option), holds(text));
  }

  Callable<Bench.Timing> check() throws Exception {
    bench.serve(Workloads.agency(), 90);
    String streams = String.join(",", Syncs.AGENCY_STREAMS);
    Callable<Bench.Timing> run =
        () -> bench.time(bench.tap("check", "--select", streams), null, holds("Ready to sync"));
    run.call();
    return new Syncs(bench).limited(Duration.ofMillis(100), run);
  }

  Callable<Bench.Timing> firstRecord() throws Exception {
    Bench.OutputReader untilRecord =
        (stdout, file) -> {
          BufferedReader lines = new BufferedReader(new InputStreamReader(stdout, UTF_8));
          file.write(
              lines
                  .lines()
                  .filter(line -> line.contains("\"RECORD\""))
                  .findFirst()
                  .orElse("")
                  .getBytes(UTF_8));
        };
    List<String> command = bench.tap("--demo");
    bench.time(command, untilRecord, holds("\"record\""));
    return () -> bench.time(command, untilRecord, holds("\"record\""));
  }

  private String days() {
    return "date BETWEEN '" + bench.firstDay() + "' AND '" + bench.lastDay() + "'";
  }

  private LongSummaryStatistics serveHourly() throws IOException {
    return bench
        .serve(Workloads.hourly(100), 42)
        .oracle()
        .stats(EntityKind.AD)
        .hourly(bench.firstDay().toString(), bench.lastDay().toString())
        .stream()
        .mapToLong(row -> row.count("spend"))
        .summaryStatistics();
  }

  private Callable<Bench.Timing> warmed(List<String> command, Bench.OutputCheck check)
      throws Exception {
    bench.time(command, null, check);
    return () -> bench.time(command, null, check);
  }

  /** The rows that count are those that were read, however few a GROUP BY leaves. */
  private static Bench.OutputCheck sumsTo(LongSummaryStatistics spend) {
    return stdout -> {
      try (Stream<NamedCsvRecord> rows = CsvReader.builder().ofNamedCsvRecord(stdout).stream()) {
        long sum = rows.mapToLong(row -> Long.parseLong(row.getField("spend"))).sum();
        return compared(spend.getCount(), sum, spend.getSum());
      }
    };
  }

  private static Bench.Output compared(long rows, long sum, long expected) {
    return new Bench.Output(
        rows, 0, sum == expected ? "" : "the sum is " + sum + ", not " + expected);
  }

  private static Bench.OutputCheck holds(String text) {
    return stdout ->
        new Bench.Output(0, 0, Files.readString(stdout).contains(text) ? "" : "no " + text);
  }
}
