package snapchatads.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import snapchatads.testkit.snap.Variant;
import snapchatads.testkit.snap.Workloads;

/** The workloads that are a sync. An untimed run first makes the server remember its replies. */
record Syncs(Bench bench) {
  static final List<String> AGENCY_STREAMS =
      List.of(
          "campaigns",
          "ad_squads",
          "ads",
          "ad_account_stats_daily",
          "campaign_stats_daily",
          "ad_squad_stats_daily",
          "ad_stats_daily");

  Callable<Bench.Timing> agency(Duration latency, Variant... variants) throws Exception {
    bench.serve(Workloads.agency(), 90).play(variants);
    return limited(latency, warmed(AGENCY_STREAMS, null));
  }

  Callable<Bench.Timing> agencyNextDay() throws Exception {
    bench.serve(Workloads.agency(), 91);
    return nextDay(AGENCY_STREAMS, "--catalog", bench.catalog(AGENCY_STREAMS::contains));
  }

  /** A sync from the state that yesterday's left, of the streams that the option selects. */
  Callable<Bench.Timing> nextDay(List<String> checked, String option, String selection)
      throws Exception {
    LocalDate last = bench.lastDay();
    RowCheck check = new RowCheck(bench, last.minusDays(29), checked);
    bench.config().put("end_date", last.minusDays(1).toString());
    bench.time(bench.tap(option, selection), null, check);
    String state = Files.move(bench.file("state.json"), bench.file("yesterday.json")).toString();
    bench.config().put("end_date", last.toString());
    Callable<Bench.Timing> run =
        () -> bench.time(bench.tap(option, selection, "--state", state), null, check);
    run.call();
    return limited(Duration.ofMillis(100), run);
  }

  Callable<Bench.Timing> longTail() throws Exception {
    bench.serve(Workloads.longTail(), 365);
    return limited(Duration.ofMillis(100), warmed(List.of("ad_stats_daily"), null));
  }

  Callable<Bench.Timing> oldAccount() throws Exception {
    bench.serve(Workloads.oldAccount(), 8 * 365);
    bench.config().remove("start_date");
    return limited(Duration.ofMillis(100), warmed(AGENCY_STREAMS, null));
  }

  Callable<Bench.Timing> hourly(int ads, boolean gzip, Bench.OutputReader reader) throws Exception {
    bench.serve(Workloads.hourly(ads), 42);
    if (gzip) {
      bench.compressReplies();
    }
    return warmed(List.of("ad_stats_hourly"), reader);
  }

  Callable<Bench.Timing> accounts(int count) throws Exception {
    bench.serve(Workloads.manyAccounts(count), 90);
    return warmed(AGENCY_STREAMS, null);
  }

  Callable<Bench.Timing> everyStream() throws Exception {
    bench.serve(Workloads.hourly(100), 42);
    return warmed(stream -> true, List.of("ad_stats_daily", "ad_stats_hourly"), null);
  }

  /** About 50 MB a second, and nothing at all for the first five. */
  static void readSlowly(InputStream stdout, OutputStream file)
      throws IOException, InterruptedException {
    Thread.sleep(5000);
    byte[] chunk = new byte[1_000_000];
    for (int count = 1; count > 0; Thread.sleep(20)) {
      count = stdout.readNBytes(chunk, 0, chunk.length);
      file.write(chunk, 0, count);
    }
  }

  private Callable<Bench.Timing> warmed(List<String> streams, Bench.OutputReader reader)
      throws Exception {
    return warmed(streams::contains, streams, reader);
  }

  private Callable<Bench.Timing> warmed(
      Predicate<String> selected, List<String> checked, Bench.OutputReader reader)
      throws Exception {
    String catalog = bench.catalog(selected);
    RowCheck check = new RowCheck(bench, bench.firstDay(), checked);
    bench.time(bench.tap("--catalog", catalog), null, stdout -> new Bench.Output(0, 0, ""));
    return () -> bench.time(bench.tap("--catalog", catalog), reader, check);
  }

  Callable<Bench.Timing> limited(Duration latency, Callable<Bench.Timing> run) {
    bench.config().remove("requests_per_second");
    bench.snap().latency(latency).rateLimit(10);
    return () -> {
      // The last run's requests must have left the server's window.
      Thread.sleep(1000);
      return run.call();
    };
  }
}
