package snapchatads.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times a tap executable on the workloads, and checks the rows of each run that it times. */
@Command(name = "benchmark", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
  private static final Path RESULTS = Path.of("target", "benchmark");

  @Parameters(description = "Any of ${COMPLETION-CANDIDATES}. All by default.")
  private List<Workload> workloads = List.of(Workload.values());

  @Option(names = "--tap", description = "The executable. It must take api_url and token_url.")
  private Path tap = Path.of("target", "tap-snapchat-ads");

  @Option(names = "--name", description = "What the results and the chart call it.")
  private String name = "tap-snapchat-ads";

  @Option(names = "--runs", description = "Timed runs of each workload; the median counts.")
  private int runs = 3;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    boolean allRight = true;
    System.out.println(Measurement.HEADER);
    for (Workload workload : workloads) {
      Measurement result = median(workload);
      System.out.println(result);
      result.save(RESULTS);
      allRight &= result.problems().isEmpty();
    }
    Chart.draw(Measurement.load(RESULTS), RESULTS.resolve("speed.svg"));
    return allRight ? 0 : 1;
  }

  private Measurement median(Workload workload) throws Exception {
    List<Measurement> results = new ArrayList<>();
    try (Bench bench = new Bench(tap.toAbsolutePath())) {
      Callable<Bench.Timing> trial = workload.prepare(bench);
      for (int i = 0; i < runs; i++) {
        Bench.Timing timing = trial.call();
        results.add(new Measurement(workload.label(), name, timing, bench.floorSeconds(timing)));
      }
    }
    results.sort(Comparator.comparingDouble(Measurement::seconds));
    return results.stream()
        .filter(result -> !result.problems().isEmpty())
        .findFirst()
        .orElse(results.get(runs / 2));
  }
}
