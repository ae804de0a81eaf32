package snapchatads.acceptance.state;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import snapchatads.cli.Main;
import snapchatads.cli.console.StopSignal;
import snapchatads.cli.console.Terminal;
import snapchatads.cli.context.ProcessEnvironment;
import snapchatads.demo.Simulator;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.Workloads;

/** Prints the size of the last STATE after a sync of 90 days. */
public final class StateSizes {
  private static final String BY_DMA = "ad_stats_daily_by_dma";

  private StateSizes() {}

  public static void main(String[] args) {
    PrintStream out = System.out;
    out.println(measure("agency", Workloads.agency(), ""));
    out.println(measure("500 accounts", Workloads.manyAccounts(500), ""));
    out.println(measure("agency", Workloads.agency(), BY_DMA));
    out.println(measure("20,000 ads", Workloads.longTail(), BY_DMA));
  }

  private static String measure(String name, WorldPlan plan, String stream) {
    World world = plan.now("2026-06-20T12:00:00Z").build();
    try (Simulator snap = Simulator.start(world)) {
      Map<String, String> settings = new HashMap<>(snap.settings());
      settings.putAll(Map.of("start_date", "2026-03-23", "requests_per_second", "100000"));
      Map<String, String> variables = new HashMap<>();
      settings.forEach(
          (key, value) -> variables.put("TAP_SNAPCHAT_ADS_" + key.toUpperCase(Locale.ROOT), value));
      LastWrite stdout = new LastWrite();
      int exitCode =
          Main.run(
              stream.isEmpty() ? List.of() : List.of("--select", stream),
              new ProcessEnvironment(
                  InputStream.nullInputStream(),
                  stdout,
                  OutputStream.nullOutputStream(),
                  variables,
                  new Terminal(false, false, 80, null),
                  Clock.fixed(world.now(), ZoneOffset.UTC),
                  new StopSignal()));
      return "%s, %s: exit code %s, STATE of %s bytes"
          .formatted(name, stream.isEmpty() ? "default streams" : stream, exitCode, stdout.length);
    }
  }

  /** The tap writes a STATE in one piece, and last of all. */
  private static final class LastWrite extends OutputStream {
    volatile int length;

    @Override
    public void write(int b) {
      length = 1;
    }

    @Override
    public void write(byte[] bytes, int offset, int count) {
      length = count;
    }
  }
}
