package snapchatads.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.ParameterException;
import snapchatads.cli.command.CommandParser;
import snapchatads.cli.command.SyncCommand;
import snapchatads.cli.console.Stderr;
import snapchatads.cli.console.StopSignal;
import snapchatads.cli.console.Terminal;
import snapchatads.cli.context.CommandContext;
import snapchatads.cli.context.ErrorReport;
import snapchatads.cli.context.ExitCode;
import snapchatads.cli.context.ProcessEnvironment;
import snapchatads.cli.context.SharedOptions;
import snapchatads.driver.H2WarmUp;
import snapchatads.support.DaemonThreads;

/** The entry point: ties a command to the process's streams, signals and exit code. */
public final class Main {
  /** After a signal. Only a target that hangs, or a merge of large files, takes this long. */
  private static final int SECONDS_TO_STOP = 15;

  private Main() {}

  public static void main(String[] args) {
    if (asksForDebugLog(args)) {
      System.setProperty("org.slf4j.simpleLogger.log.snapchatads", "debug");
    }
    // H2 would look up every value in a cache, which costs more than it saves.
    System.setProperty("h2.objectCache", "false");
    useUtc();
    if (Collections.disjoint(
        List.of(args), List.of("-h", "--help", "-V", "--version", "--about"))) {
      H2WarmUp.start();
    }
    // System.out would swallow a failed write.
    ProcessEnvironment environment =
        new ProcessEnvironment(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            System.getenv(),
            Terminal.ofProcess(),
            Clock.systemUTC(),
            new StopSignal());
    CountDownLatch running = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(environment.stopSignal(), running)));
    int exitCode = run(List.of(args), environment);
    running.countDown();
    System.exit(exitCode);
  }

  /**
   * Runs one command and returns its exit code. From here on, {@code System.out} and {@code
   * System.err} lead to the environment's stderr, so that no library can reach stdout.
   */
  public static int run(List<String> args, ProcessEnvironment environment) {
    useUtc();
    Stderr stderr = new Stderr(environment.stderr());
    System.setOut(new PrintStream(stderr.newStream(), false, UTF_8));
    System.setErr(new PrintStream(stderr.newStream(), false, UTF_8));

    SyncCommand root = new SyncCommand();
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, thrown) -> {
          report(thrown, root.shared, stderr);
          // Other threads may be waiting for the one that died.
          if (thrown instanceof OutOfMemoryError) {
            environment.stopSignal().raise();
          }
        });

    ExitCode exitCode;
    try (CommandContext invocation = new CommandContext(environment, stderr, root.shared)) {
      exitCode = CommandParser.parse(args, root).run(invocation);
    } catch (Throwable thrown) {
      exitCode = report(thrown, root.shared, stderr);
    }
    stderr.release(exitCode != ExitCode.COMPLETE);
    return exitCode.number;
  }

  /** Other drivers convert times through the default zone, and some make it their session's. */
  private static void useUtc() {
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
  }

  private static ExitCode report(Throwable thrown, SharedOptions options, Stderr stderr) {
    ErrorReport failure =
        thrown instanceof ParameterException mistake
            ? new ErrorReport(ExitCode.WRONG_INPUT, List.of(CommandParser.explain(mistake)))
            : ErrorReport.of(thrown);
    failure.messages().forEach(stderr::error);
    if (options.verbose) {
      thrown.printStackTrace(new PrintStream(stderr.newStream(), false, UTF_8));
    }
    return failure.exitCode();
  }

  /** The logger reads its level once, and for the whole process. */
  private static boolean asksForDebugLog(String[] args) {
    List<String> all = List.of(args);
    return all.subList(0, all.contains("--") ? all.indexOf("--") : all.size())
        .contains(SharedOptions.VERBOSE);
  }

  /** The shutdown hook. All that could block runs in other threads, so the process always ends. */
  private static void stop(StopSignal signal, CountDownLatch running) {
    if (running.getCount() == 0) {
      return;
    }
    DaemonThreads.start(
        "stop",
        () -> {
          if (!signal.raise()) {
            running.countDown();
          } else if (!running.await(SECONDS_TO_STOP, SECONDS)) {
            System.err.println("ERROR Stopped before the last state was saved. Run again.");
            running.countDown();
          }
        });
    try {
      boolean unused = running.await(SECONDS_TO_STOP + 1, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
