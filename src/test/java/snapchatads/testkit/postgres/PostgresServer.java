package snapchatads.testkit.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A real PostgreSQL from Debian's package, on loopback and a free port. It is stopped and removed
 * when the JVM ends.
 *
 * <pre>{@code
 * PostgresDatabase database = PostgresServer.shared().newDatabase();
 * }</pre>
 */
public final class PostgresServer implements AutoCloseable {
  static final String PASSWORD = "s3cret-of-the-tests";
  static final String ADMIN = "admin";

  private static final Path VERSIONS =
      Path.of(System.getProperty("postgres.versions", "/usr/lib/postgresql"));
  private static final boolean AS_ROOT = System.getProperty("user.name").equals("root");
  private static PostgresServer shared;

  private final Path folder;
  private final AtomicInteger databases = new AtomicInteger();
  private int port;

  public static boolean isInstalled() {
    return programs().isPresent();
  }

  /** If it is not, says what is left out, or with {@code -Dpostgres.required=true} fails. */
  public static boolean isThereFor(String test) {
    if (!isInstalled()) {
      String why = "PostgreSQL is not in " + VERSIONS + " (apt-get install postgresql).";
      if (Boolean.getBoolean("postgres.required")) {
        throw new IllegalStateException(why);
      }
      System.err.println("LEFT OUT: " + test + ", since " + why);
    }
    return isInstalled();
  }

  /** One for all tests. It does not wait for the disk, so start another to measure speed. */
  public static synchronized PostgresServer shared() {
    if (shared == null) {
      shared = start("fsync=off", "max_connections=200");
    }
    return shared;
  }

  /** With PostgreSQL's own defaults, but for settings such as {@code fsync=off}. */
  public static PostgresServer start(String... settings) {
    try {
      return new PostgresServer(List.of(settings));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private PostgresServer(List<String> settings) throws IOException {
    folder = Files.createTempDirectory("tap-postgres");
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    install("password", PASSWORD);
    own(folder);
    run(
        "initdb",
        "-D",
        "data",
        "-U",
        ADMIN,
        "--pwfile=password",
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--locale=C",
        "--no-sync");
    List<String> all =
        new ArrayList<>(List.of("listen_addresses='localhost'", "unix_socket_directories=''"));
    all.addAll(settings);
    Files.write(folder.resolve("data/postgresql.auto.conf"), all);
    // Another process may take the port between our look and the server's start.
    for (int attempt = 1; ; attempt++) {
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        port = free.getLocalPort();
      }
      try {
        resume();
        return;
      } catch (IllegalStateException e) {
        if (attempt == 5) {
          throw e;
        }
      }
    }
  }

  public int port() {
    return port;
  }

  /** Empty but for the default schema, and with a role that may only create tables in that. */
  public PostgresDatabase newDatabase() {
    return new PostgresDatabase(this, "loader" + databases.incrementAndGet());
  }

  /** Ends every process at once, as a crash would. */
  public void crash() {
    run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
  }

  public void resume() {
    run("pg_ctl", "start", "-D", "data", "-l", "log", "-t", "300", "-o", "-p " + port);
  }

  /** Writes a file that only the server may read. */
  public Path install(String name, String text) throws IOException {
    Path file = Files.writeString(folder.resolve(name), text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    return own(file);
  }

  /** One of the package's programs, such as psql. */
  public static Path program(String name) {
    return programs().orElseThrow().resolve(name);
  }

  @Override
  public synchronized void close() {
    if (Files.exists(folder.resolve("data/postmaster.pid"))) {
      crash();
    }
    if (Files.exists(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** PostgreSQL refuses to run as root. */
  private void run(String name, String... arguments) {
    List<String> command =
        new ArrayList<>(
            AS_ROOT
                ? List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups")
                : List.of());
    command.add(program(name).toString());
    command.addAll(List.of(arguments));
    output(new ProcessBuilder(command).directory(folder.toFile()));
  }

  /** Runs a program that must succeed. */
  public static String output(ProcessBuilder program) {
    try {
      Process process = program.redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(program.command() + " failed:\n" + output);
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path own(Path file) throws IOException {
    return AS_ROOT
        ? Files.setOwner(
            file,
            file.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"))
        : file;
  }

  private static Optional<Path> programs() {
    try (Stream<Path> versions = Files.list(VERSIONS)) {
      return versions
          .map(version -> version.resolve("bin"))
          .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
          .max(Comparator.naturalOrder());
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
