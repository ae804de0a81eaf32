package snapchatads.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.testkit.snap.TestSnap;

/** A server, a folder and a config, on which a process is run and timed. */
final class Bench implements AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();
  static final int LARGE_ROWS = 100_000;

  /** What a run printed, and what is wrong with it. */
  record Output(long rows, long stateBytes, String problems) {}

  record Timing(double seconds, long requests, long refused, Output output) {}

  interface OutputCheck {
    Output of(Path stdout) throws IOException;
  }

  /** Takes the process's stdout to a file, and may stop early. */
  interface OutputReader {
    void copy(InputStream stdout, OutputStream file) throws IOException, InterruptedException;
  }

  private final Path tap;
  private final Path folder = Files.createTempDirectory("benchmark");
  private final ObjectNode config = JSON.createObjectNode();
  private final LocalDate lastDay = LocalDate.now(ZoneOffset.UTC).minusDays(1);
  private final Deque<Runnable> closers = new ArrayDeque<>();
  private LocalDate firstDay;
  private boolean gzip;
  private long bytesLoaded;
  private Double copySeconds;

  private TestSnap snap;

  Bench(Path tap) throws IOException {
    this.tap = tap;
    Files.createDirectory(file("replies"));
  }

  /** Serves a world, of which the days up to yesterday are to be read, with no rate limit. */
  TestSnap serve(WorldPlan plan, int days) throws IOException {
    return serve(plan, days, true);
  }

  TestSnap serve(WorldPlan plan, int days, boolean remembersReplies) throws IOException {
    snap = TestSnap.start(plan);
    if (remembersReplies) {
      snap.rememberReplies(file("replies"));
    }
    firstDay = lastDay.minusDays(days - 1L);
    snap.settings().forEach(config::put);
    // Noon is the same day in every account's zone, and singer-io's tap needs a time.
    config.put("start_date", firstDay + "T12:00:00Z").put("end_date", lastDay.toString());
    config.put("user_agent", "benchmark").put("view_attribution_window", "1_DAY");
    config.put("requests_per_second", 100_000).putArray("org_account_ids");
    return snap;
  }

  void compressReplies() {
    gzip = true;
    snap.gzip();
  }

  void atEnd(Runnable closer) {
    closers.push(closer);
  }

  TestSnap snap() {
    return snap;
  }

  ObjectNode config() {
    return config;
  }

  LocalDate firstDay() {
    return firstDay;
  }

  LocalDate lastDay() {
    return lastDay;
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  /** The tap with these words, and with the config if there is one. */
  List<String> tap(String... words) throws IOException {
    List<String> command = new ArrayList<>(List.of(tap.toString()));
    command.addAll(List.of(words));
    if (!config.isEmpty()) {
      JSON.writeValue(file("config.json").toFile(), config);
      command.addAll(List.of("--config", file("config.json").toString()));
    }
    return command;
  }

  /** A program of ours with the tap's file on its class path. */
  List<String> java(Class<?> main, String... words) {
    String classPath = System.getProperty("java.class.path");
    return Stream.concat(
            Stream.of("java", "-Xmx256m", "-cp", classPath, main.getName()), Stream.of(words))
        .toList();
  }

  /** Selects streams in the tap's own catalog, which works for any tap. */
  String catalog(Predicate<String> streams) throws IOException, InterruptedException {
    time(tap("--discover"), null, stdout -> new Output(0, 0, ""));
    JsonNode catalog = JSON.readTree(file("stdout").toFile());
    for (JsonNode stream : catalog.path("streams")) {
      for (JsonNode item : stream.path("metadata")) {
        if (item.path("breadcrumb").isEmpty()) {
          boolean wanted = streams.test(stream.path("tap_stream_id").asText());
          ((ObjectNode) item.path("metadata")).put("selected", wanted);
        }
      }
    }
    JSON.writeValue(file("catalog.json").toFile(), catalog);
    return file("catalog.json").toString();
  }

  /** From the start of the process to its end, or until the reader stops. */
  Timing time(List<String> command, OutputReader reader, OutputCheck check)
      throws IOException, InterruptedException {
    Path stdout = file("stdout");
    Files.deleteIfExists(stdout);
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(file("stderr").toFile());
    builder.environment().merge("JAVA_OPTS", "-Xmx256m", (own, heap) -> heap + " " + own);
    if (reader == null) {
      builder.redirectOutput(stdout.toFile());
    }
    if (snap != null) {
      snap.clearRequests();
    }
    long started = System.nanoTime();
    Process process = builder.start();
    if (reader == null) {
      process.waitFor();
    } else {
      try (OutputStream file = Files.newOutputStream(stdout)) {
        reader.copy(process.getInputStream(), file);
      }
    }
    double seconds = (System.nanoTime() - started) / 1e9;
    if (reader != null) {
      process.getInputStream().transferTo(OutputStream.nullOutputStream());
    }
    if (process.waitFor() != 0) {
      throw new IOException(command + " failed:\n" + Files.readString(file("stderr")));
    }
    List<TestSnap.LoggedRequest> requests = snap == null ? List.of() : snap.requests();
    long refused = requests.stream().filter(request -> request.status() == 429).count();
    return new Timing(seconds, requests.size(), refused, check.of(stdout));
  }

  /** Takes note of the files that a run has written, beside its stdout. */
  void loaded(Path files) throws IOException {
    try (Stream<Path> all = Files.walk(files)) {
      bytesLoaded = all.mapToLong(file -> file.toFile().length()).sum();
    }
  }

  /** Takes note of what psql needs for the rows that a run has loaded. */
  void copied(double seconds) {
    copySeconds = seconds;
  }

  /** The least time in which the last run could be done; 0 where no floor is known. */
  double floorSeconds(Timing last) throws IOException, InterruptedException {
    if (snap != null && !config.has("requests_per_second")) {
      return last.requests() / 10.0;
    } else if (last.output().rows() < LARGE_ROWS || file("replies").toFile().list().length == 0) {
      return 0;
    } else if (copySeconds != null) {
      return copySeconds;
    }
    long bytes = Files.size(file("stdout")) + bytesLoaded;
    List<String> floor =
        java(
            Floor.class,
            file("replies").toString(),
            "" + bytes,
            file("stdout").toString(),
            "" + gzip);
    return time(floor, null, stdout -> new Output(0, 0, "")).seconds();
  }

  @Override
  public void close() throws IOException {
    closers.forEach(Runnable::run);
    if (snap != null) {
      snap.close();
    }
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
