package snapchatads.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import snapchatads.cli.Main;
import snapchatads.cli.console.StopSignal;
import snapchatads.cli.console.Terminal;
import snapchatads.cli.context.ProcessEnvironment;
import snapchatads.demo.Simulator;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.TestSnap;

/**
 * Runs the command line as a user would, against a simulator. Each fluent call returns a changed
 * copy. Runs in this process share its logger, so make them one at a time.
 *
 * <pre>{@code
 * TapRun run = Tap.on(snap, world).startDate("2026-03-01").select("ad_stats_daily").sync();
 * }</pre>
 */
public final class Tap {
  private final Map<String, Object> settings = new LinkedHashMap<>();
  private final Map<String, String> filesByOption = new LinkedHashMap<>();
  private final Map<String, String> variables = new LinkedHashMap<>();
  private final List<String> options = new ArrayList<>();
  private Supplier<Clock> clock = Clock::systemUTC;
  private InputStream stdin = InputStream.nullInputStream();
  private OutputStream reader = OutputStream.nullOutputStream();
  private ByteArrayOutputStream stderr;
  private StopSignal stopSignal;
  private Terminal terminal = new Terminal(false, false, 80, null);

  private Tap() {}

  /** With the simulator's credentials, the world's clock, and no rate limit to speak of. */
  public static Tap on(Simulator snap, World world) {
    return on(snap.settings(), world);
  }

  public static Tap on(TestSnap snap) {
    return on(snap.settings(), snap.world());
  }

  private static Tap on(Map<String, String> settings, World world) {
    Tap tap = new Tap();
    tap.settings.putAll(settings);
    tap.settings.put("requests_per_second", 100_000);
    tap.clock = () -> Clock.fixed(world.now(), ZoneOffset.UTC);
    return tap;
  }

  /** With no config file unless a setting is given: for --demo, other drivers and mistakes. */
  public static Tap alone() {
    return new Tap();
  }

  /** The value is written as JSON: a string, number, boolean, list, map or JsonNode. */
  public Tap set(String key, Object value) {
    return with(tap -> tap.settings.put(key, value));
  }

  public Tap unset(String key) {
    return with(tap -> tap.settings.remove(key));
  }

  public Tap startDate(String date) {
    return set("start_date", date);
  }

  public Tap endDate(String date) {
    return set("end_date", date);
  }

  public Tap select(String... globs) {
    return options("--select", String.join(",", globs));
  }

  public Tap catalog(JsonNode catalog) {
    return file("--catalog", catalog.toString());
  }

  public Tap state(JsonNode state) {
    return file("--state", state.toString());
  }

  /** Passes a file with this text, as in {@code file("--properties", "{…}")}. */
  public Tap file(String option, String text) {
    return with(tap -> tap.filesByOption.put(option, text));
  }

  public Tap options(String... words) {
    return with(tap -> tap.options.addAll(List.of(words)));
  }

  public Tap variable(String name, String value) {
    return with(tap -> tap.variables.put(name, value));
  }

  public Tap clock(Clock fixed) {
    return with(tap -> tap.clock = () -> fixed);
  }

  public Tap stdin(String text) {
    return stdin(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  public Tap stdin(InputStream in) {
    return with(tap -> tap.stdin = in);
  }

  /** Stdout goes to this reader first, which may be slow, fail, or raise the stop signal. */
  public Tap pipeTo(OutputStream out) {
    return with(tap -> tap.reader = out);
  }

  /** Lets a test read stderr while the command is still running. */
  public Tap stderrTo(ByteArrayOutputStream out) {
    return with(tap -> tap.stderr = out);
  }

  /** Raising it is what SIGTERM does. */
  public Tap stoppedBy(StopSignal signal) {
    return with(tap -> tap.stopSignal = signal);
  }

  public Tap onTerminal() {
    return with(tap -> tap.terminal = new Terminal(true, true, 100, null));
  }

  /** Syncs, and asserts that real targets would take the output. Any exit code is returned. */
  public TapRun sync() {
    Pipe stdout = new Pipe(reader);
    TapRun run = execute(List.of(), true, stdout);
    TargetRules.check(run, stdout.broken);
    return run;
  }

  /** The catalog, after asserting that discovery succeeded. */
  public JsonNode discover() {
    return TapRun.parse(run("--discover").succeeded().stdout());
  }

  /** Any command, as in {@code run("query", sql)}. The options go right behind its name. */
  public TapRun run(String... words) {
    return execute(List.of(words), false, new Pipe(reader));
  }

  /** Starts the packaged executable, for {@code *IT} tests. It runs on the real clock. */
  public Launched launch(String... words) {
    return launchWith(List.of(Launched.EXECUTABLE.toString()), words);
  }

  /** Starts it in some other way: through a link, {@code java -jar} or a shell's redirect. */
  public Launched launchWith(List<String> start, String... words) {
    Folder folder = new Folder();
    List<String> command = new ArrayList<>(start);
    command.addAll(arguments(List.of(words), folder));
    return new Launched(command, variables, folder);
  }

  private TapRun execute(List<String> words, boolean summary, Pipe stdout) {
    ByteArrayOutputStream errors = stderr == null ? new ByteArrayOutputStream() : stderr;
    StopSignal signal = stopSignal == null ? new StopSignal() : stopSignal;
    PrintStream systemOut = System.out;
    PrintStream systemErr = System.err;
    Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
    try (Folder folder = new Folder()) {
      List<String> args = arguments(words, folder);
      if (summary && !args.contains("--summary")) {
        args.addAll(List.of("--summary", folder.path("summary.json").toString()));
      }
      int exitCode =
          Main.run(
              args,
              new ProcessEnvironment(
                  stdin, stdout, errors, variables, terminal, clock.get(), signal));
      return new TapRun(
          exitCode,
          stdout.taken.toString(UTF_8),
          errors.toString(UTF_8),
          folder.read("summary.json"));
    } finally {
      System.setOut(systemOut);
      System.setErr(systemErr);
      Thread.setDefaultUncaughtExceptionHandler(handler);
    }
  }

  private List<String> arguments(List<String> words, Folder folder) {
    Map<String, String> files = new LinkedHashMap<>(filesByOption);
    if (!settings.isEmpty()) {
      files.putIfAbsent("--config", TapRun.JSON.valueToTree(settings).toString());
    }
    List<String> own = new ArrayList<>(options);
    files.forEach(
        (option, text) ->
            own.addAll(
                List.of(option, folder.write(option.replace("-", "") + ".json", text).toString())));
    List<String> args = new ArrayList<>(words);
    args.addAll(words.isEmpty() || words.get(0).startsWith("-") ? 0 : 1, own);
    return args;
  }

  private Tap with(Consumer<Tap> change) {
    Tap copy = new Tap();
    copy.settings.putAll(settings);
    copy.filesByOption.putAll(filesByOption);
    copy.variables.putAll(variables);
    copy.options.addAll(options);
    copy.clock = clock;
    copy.stdin = stdin;
    copy.reader = reader;
    copy.stderr = stderr;
    copy.stopSignal = stopSignal;
    copy.terminal = terminal;
    change.accept(copy);
    return copy;
  }

  /** Keeps the bytes that the reader took. */
  private static final class Pipe extends OutputStream {
    private final OutputStream reader;
    private final ByteArrayOutputStream taken = new ByteArrayOutputStream();
    private volatile boolean broken;

    Pipe(OutputStream reader) {
      this.reader = reader;
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        reader.write(bytes, offset, length);
      } catch (IOException | UncheckedIOException e) {
        broken = true;
        throw e;
      }
      taken.write(bytes, offset, length);
    }
  }
}
