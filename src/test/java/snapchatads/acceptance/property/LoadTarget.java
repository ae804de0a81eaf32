package snapchatads.acceptance.property;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import snapchatads.cli.console.StopSignal;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.load.LoadedFolder;
import snapchatads.testkit.load.LoadedRows;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.postgres.PostgresServer;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.TestSnap;

/**
 * A destination of {@code load}. A kill is played as what it leaves behind, at the moment of one of
 * the run's requests.
 */
final class LoadTarget implements StoryTarget {
  /** Cuts a run off. What it gives is called after the run, to undo all that came later. */
  interface Crash {
    Runnable happen();
  }

  private final LoadedRows destination;
  private final Crash crash;
  private final AtomicInteger requestsLeft = new AtomicInteger(-1);
  private volatile Runnable mishap = () -> {};
  private volatile Runnable afterwards = () -> {};

  LoadTarget(TestSnap snap, LoadedRows destination, Crash crash) {
    this.destination = destination;
    this.crash = crash;
    snap.onRequest(
        call -> {
          if (Calls.stats().test(call) && requestsLeft.getAndDecrement() == 0) {
            mishap.run();
          }
        });
  }

  /** The folder is put back as it was at that moment, with all its unfinished files. */
  static LoadTarget inFolder(TestSnap snap, String format) {
    LoadedFolder folder = new LoadedFolder(format);
    return new LoadTarget(
        snap,
        folder,
        () -> {
          Map<Path, byte[]> image = image(folder.path());
          return () -> restore(folder.path(), image);
        });
  }

  /** The server loses the run's connections, and keeps what those had committed. */
  static LoadTarget inPostgres(TestSnap snap) {
    PostgresDatabase database = PostgresServer.shared().newDatabase();
    return new LoadTarget(
        snap,
        database,
        () -> {
          database.values(
              "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE usename = '%s'"
                  .formatted(database.name()));
          return () -> {};
        });
  }

  @Override
  public TapRun run(Tap tap, Mishap planned, SplittableRandom random) {
    StopSignal signal = new StopSignal();
    afterwards = () -> {};
    mishap =
        switch (planned) {
          case STOP -> signal::raise;
          case KILL -> () -> afterwards = crash.happen();
          default -> () -> {};
        };
    requestsLeft.set(random.nextInt(8));
    TapRun run = destination.load(tap.stoppedBy(signal));
    requestsLeft.set(-1);
    afterwards.run();
    return run;
  }

  private static Map<Path, byte[]> image(Path folder) {
    Map<Path, byte[]> files = new HashMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(file, Files.readAllBytes(file));
      }
      return files;
    } catch (IOException | UncheckedIOException changedMeanwhile) {
      return Files.exists(folder) ? image(folder) : Map.of();
    }
  }

  private static void restore(Path folder, Map<Path, byte[]> image) {
    try {
      for (Path file : image(folder).keySet()) {
        Files.delete(file);
      }
      for (Map.Entry<Path, byte[]> file : image.entrySet()) {
        Files.createDirectories(file.getKey().getParent());
        Files.write(file.getKey(), file.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public List<HeldRow> rows(String stream) {
    return destination.rows(stream).stream().map(row -> new HeldRow(row, true)).toList();
  }

  @Override
  public boolean needsLedger() {
    return false;
  }

  @Override
  public void close() {
    destination.close();
  }

  @Override
  public String toString() {
    return destination.toString();
  }
}
