package snapchatads.benchmark;

import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import snapchatads.testkit.load.DuckDb;
import snapchatads.testkit.load.LoadedFolder;
import snapchatads.testkit.load.LoadedRows;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.postgres.PostgresServer;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.Workloads;

/** The workloads that are a {@code load}, each checked by what another program reads back. */
record Loads(Bench bench, LoadPlace place) {
  private static final int MILLION = 1_000_000;

  /** Where rows are loaded. */
  enum LoadPlace {
    CSV,
    PARQUET,
    POSTGRES
  }

  /** A new, empty destination: how to name it, and how to read it. */
  private record OpenPlace(LoadedRows rows, Function<String, Map<String, Object>> totals) {}

  Callable<Bench.Timing> agency() throws Exception {
    bench.serve(Workloads.agency(), 90);
    Callable<Bench.Timing> run = firstLoad(Syncs.AGENCY_STREAMS);
    run.call();
    return new Syncs(bench).limited(Duration.ofMillis(100), run);
  }

  /** Ten million rows are too many to keep, so then the time includes the server's work. */
  Callable<Bench.Timing> hourly(int ads, boolean warmed) throws Exception {
    bench.serve(Workloads.hourly(ads), 42, warmed);
    Callable<Bench.Timing> run = firstLoad(List.of("ad_stats_hourly"));
    if (warmed) {
      run.call();
    }
    return run;
  }

  /** Each run is the night after the last, on top of so many days of 500 ads. */
  Callable<Bench.Timing> night(int days) throws Exception {
    List<String> streams = List.of("ad_stats_daily");
    int spareNights = 10;
    bench.serve(Workloads.daily(500, days + spareNights), days + spareNights, false);
    OpenPlace open = open();
    bench.atEnd(open.rows()::close);
    LocalDate[] last = {bench.lastDay().minusDays(spareNights)};
    Callable<Bench.Timing> night =
        () -> {
          last[0] = last[0].plusDays(1);
          bench.config().put("end_date", last[0].toString());
          return load(streams, open, last[0]);
        };
    night.call();
    return night;
  }

  private Callable<Bench.Timing> firstLoad(List<String> streams) {
    return () -> {
      OpenPlace open = open();
      try (LoadedRows unused = open.rows()) {
        Bench.Timing timing = load(streams, open, bench.lastDay());
        if (open.rows() instanceof LoadedFolder folder) {
          bench.loaded(folder.path());
        } else if (streams.size() == 1 && timing.output().rows() < 2 * MILLION) {
          bench.copied(copySeconds((PostgresDatabase) open.rows(), streams.get(0)));
        }
        return timing;
      }
    };
  }

  /** What psql takes to copy a table's rows back into it, once it has been emptied. */
  private double copySeconds(PostgresDatabase database, String stream) {
    String table = PostgresDatabase.SCHEMA + "." + stream;
    String copy = "\\copy " + table + " %s '" + bench.file("rows") + "'";
    PostgresServer.output(database.client("psql", "-c", copy.formatted("TO")));
    database.execute("TRUNCATE " + table + "; CHECKPOINT");
    long started = System.nanoTime();
    PostgresServer.output(database.client("psql", "-c", copy.formatted("FROM")));
    return (System.nanoTime() - started) / 1e9;
  }

  private OpenPlace open() {
    String totals =
        "SELECT count(*) AS n, CAST(sum(CAST(spend AS BIGINT)) AS BIGINT) AS spend FROM ";
    if (place == LoadPlace.POSTGRES) {
      // The tests' shared server does not wait for its disk.
      PostgresServer server = PostgresServer.start();
      bench.atEnd(server::close);
      PostgresDatabase database = server.newDatabase();
      bench.config().put("destination", database.urlWithPassword());
      return new OpenPlace(database, stream -> database.query(totals + stream).get(0));
    }
    String format = place.name().toLowerCase(Locale.ROOT);
    LoadedFolder folder = new LoadedFolder(format);
    bench.config().put("destination", folder.path().toString()).put("destination_format", format);
    return new OpenPlace(folder, stream -> DuckDb.query(totals + folder.table(stream)).get(0));
  }

  private Bench.Timing load(List<String> streams, OpenPlace open, LocalDate last) throws Exception {
    return bench.time(
        bench.tap("load", "--select", String.join(",", streams)),
        null,
        stdout -> {
          long rows = 0;
          List<String> problems = new ArrayList<>();
          for (String stream : streams) {
            Optional<Oracle.OracleQuery> query =
                RowCheck.rowsOf(bench, stream, bench.firstDay(), last);
            if (query.isPresent()) {
              Map<String, Object> found = open.totals().apply(stream);
              long spend = query.get().sum("spend");
              rows += (Long) found.get("n");
              if (!found.get("spend").equals(spend)) {
                problems.add(stream + " has " + found + ", not a spend of " + spend);
              }
            }
          }
          return new Bench.Output(rows, 0, String.join("; ", problems));
        });
  }
}
