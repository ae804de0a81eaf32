package snapchatads.cli.target;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import snapchatads.cli.console.Stderr;
import snapchatads.support.DaemonThreads;
import snapchatads.support.InputException;

/** The target's process, with both of its outputs read all the time so that it never blocks. */
public final class TargetProcess implements AutoCloseable {
  private static final int SECONDS_FROM_TERM_TO_KILL = 10;

  /** A child of the target can keep its outputs open after the target has gone. */
  private static final int MILLIS_FOR_LAST_OUTPUT = 5000;

  private final String name;
  private final Process process;
  private final Stderr stderr;
  private final TargetStateReader confirmations;
  private final List<Thread> readers;

  /** Starts the target. */
  public TargetProcess(List<String> command, Stderr stderr, StateFile state) {
    this.name = command.get(0);
    this.stderr = stderr;
    ProcessBuilder builder = new ProcessBuilder(command);
    // The target has no use for the tap's settings, and some of them are secret.
    builder.environment().keySet().removeIf(key -> key.startsWith("TAP_SNAPCHAT_ADS_"));
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new InputException(
          "Cannot start the target %s (%s). Give its full path, and each argument as a word of its own."
              .formatted(name, Objects.requireNonNullElse(e.getCause(), e).getMessage()));
    }
    confirmations = new TargetStateReader(state, stderr);
    Thread output = read(process.getInputStream(), confirmations.newStream());
    readers = List.of(output, read(process.getErrorStream(), stderr.newStream()));
  }

  private Thread read(InputStream from, OutputStream to) {
    return DaemonThreads.start(
        "target-output",
        () -> {
          try (from;
              to) {
            from.transferTo(to);
          } catch (IOException e) {
            stderr.warn("Cannot read what the target " + name + " prints: " + e.getMessage());
          }
        });
  }

  public OutputStream input() {
    return process.getOutputStream();
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  public void onExit(Runnable listener) {
    process.onExit().thenRun(listener);
  }

  /** Passes SIGTERM on, and kills what ignores it. The target can still confirm state meanwhile. */
  public void terminate() {
    // Process.destroy would also close the pipe through which the last state comes.
    List<ProcessHandle> family = family();
    family.forEach(ProcessHandle::destroy);
    CompletableFuture.delayedExecutor(SECONDS_FROM_TERM_TO_KILL, SECONDS)
        .execute(() -> family.forEach(ProcessHandle::destroyForcibly));
  }

  private List<ProcessHandle> family() {
    return process.isAlive()
        ? Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList()
        : List.of();
  }

  /** Ends the target's input, waits for it to exit, and says what went wrong on its side. */
  public List<String> finish() throws InterruptedException {
    boolean tookAll = closeInput();
    int exitCode = process.waitFor();
    for (Thread reader : readers) {
      reader.join(MILLIS_FOR_LAST_OUTPUT);
    }
    List<String> problems = new ArrayList<>();
    if (exitCode != 0 || !tookAll) {
      String end = exitCode != 0 ? " exited with code " + exitCode : " stopped reading early";
      String next = ". The next run continues from the last state that it confirmed.";
      problems.add("The target " + name + end + next);
    } else if (!confirmations.any()) {
      stderr.warn("The target " + name + " printed no state, so the state file stays as it was.");
    }
    confirmations.problem().ifPresent(problems::add);
    return problems;
  }

  private boolean closeInput() {
    try {
      input().close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Matters only if the tap failed before {@link #finish}. */
  @Override
  public void close() {
    family().forEach(ProcessHandle::destroy);
    closeInput();
  }
}
