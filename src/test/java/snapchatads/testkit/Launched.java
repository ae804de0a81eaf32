package snapchatads.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static snapchatads.testkit.Folder.unchecked;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The packaged tap as a process of its own. Its stdout is a pipe that only these methods read. */
public final class Launched implements AutoCloseable {
  public static final Path EXECUTABLE = Path.of("target", "tap-snapchat-ads").toAbsolutePath();

  private final Folder folder;
  private final Process process;
  private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
  private boolean reading = true;

  Launched(List<String> command, Map<String, String> variables, Folder folder) {
    this.folder = folder;
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(folder.path("stderr").toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().retainAll(List.of("PATH"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.putAll(variables);
    process = unchecked(builder::start);
    // A process that hangs fails its test instead of the build.
    CompletableFuture.delayedExecutor(2, MINUTES).execute(this::kill);
  }

  /** Reads stdout up to the end of the first line that holds the text. */
  public Launched awaitLine(String text) {
    InputStream in = process.getInputStream();
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int b; (b = unchecked(in::read)) >= 0; ) {
      stdout.write(b);
      line.write(b);
      if (b == '\n') {
        if (line.toString(UTF_8).contains(text)) {
          return this;
        }
        line.reset();
      }
    }
    throw new AssertionError("No line with " + text + ". Stderr:\n" + stderr());
  }

  public String stderr() {
    return folder.read("stderr");
  }

  /** Sends SIGTERM. */
  public Launched terminate() {
    process.toHandle().destroy();
    return this;
  }

  /** Sends SIGKILL. */
  public Launched kill() {
    process.toHandle().destroyForcibly();
    return this;
  }

  public Launched closePipe() throws IOException {
    process.getInputStream().close();
    reading = false;
    return this;
  }

  /** Reads the rest of stdout, waits for the exit and cleans up. */
  public TapRun finish() {
    try {
      if (reading) {
        unchecked(() -> process.getInputStream().transferTo(stdout));
      }
      return new TapRun(process.onExit().join().exitValue(), stdout.toString(UTF_8), stderr(), "");
    } finally {
      close();
    }
  }

  @Override
  public void close() {
    process.destroyForcibly();
    folder.close();
  }
}
