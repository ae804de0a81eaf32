package snapchatads.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One line of the benchmark's output. The last of each workload and tap is kept for the chart. */
record Measurement(
    String workload,
    String tap,
    double seconds,
    long requests,
    long refused,
    long rows,
    long stateBytes,
    double floorSeconds,
    String problems) {
  static final String HEADER =
      String.join(
          "\t",
          "workload",
          "tap",
          "seconds",
          "requests",
          "429s",
          "rows",
          "state bytes",
          "rows/s",
          "floor",
          "times floor",
          "check");

  Measurement(String workload, String tap, Bench.Timing timing, double floorSeconds) {
    this(
        workload,
        tap,
        timing.seconds(),
        timing.requests(),
        timing.refused(),
        timing.output().rows(),
        timing.output().stateBytes(),
        floorSeconds,
        timing.output().problems());
  }

  void save(Path folder) throws IOException {
    Path file = folder.resolve((workload + "." + tap).replaceAll("[^\\w.-]", "_") + ".tsv");
    Files.createDirectories(folder);
    Files.writeString(file, this + "\n");
  }

  static List<Measurement> load(Path folder) throws IOException {
    List<Measurement> results = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".tsv")).sorted().toList()) {
        String[] cells = Files.readString(file).strip().split("\t", -1);
        results.add(
            new Measurement(
                cells[0],
                cells[1],
                Double.parseDouble(cells[2]),
                Long.parseLong(cells[3]),
                Long.parseLong(cells[4]),
                Long.parseLong(cells[5]),
                Long.parseLong(cells[6]),
                Double.parseDouble(cells[8]),
                cells[10].equals("ok") ? "" : cells[10]));
      }
    }
    return results;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s\t%s\t%.2f\t%d\t%d\t%d\t%d\t%.0f\t%.2f\t%.2f\t%s",
        workload,
        tap,
        seconds,
        requests,
        refused,
        rows,
        stateBytes,
        rows / seconds,
        floorSeconds,
        floorSeconds == 0 ? 0 : seconds / floorSeconds,
        problems.isEmpty() ? "ok" : problems);
  }
}
