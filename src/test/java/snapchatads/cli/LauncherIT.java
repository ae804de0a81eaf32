package snapchatads.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Launched;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

/** The shell script at the head of the packaged file. */
class LauncherIT {
  private static final String FILE = Launched.EXECUTABLE.toString();

  private final Tap tap = Tap.alone();
  @TempDir Path folder;

  @Test
  void runsThroughALinkOnThePathWithSpacesInBothFolders() throws IOException {
    Path copy = Files.createDirectory(folder.resolve("my tools")).resolve("the tap");
    Path bin = Files.createDirectory(folder.resolve("my bin"));
    Files.createSymbolicLink(bin.resolve("tap"), Files.copy(Launched.EXECUTABLE, copy));

    TapRun run =
        tap.variable("PATH", bin + File.pathSeparator + System.getenv("PATH"))
            .launchWith(List.of("env", "tap"), "query", "--demo", "SELECT 'a  *  b' AS t")
            .finish();

    assertThat(run.succeeded().stdout()).isEqualTo("t\na  *  b\n");
  }

  @Test
  void pathsAndArgumentsNeedNotBeAsciiInTheCLocale() {
    // Spelled in octal, so that the test does not depend on its own locale.
    String script =
        """
        e=$(printf '\\303\\251'); cd "$1"; cp "$0" "t$e"; echo '{}' >"c$e.json"
        "./t$e" query --demo --config "c$e.json" "SELECT 'caf$e' AS t"; code=$?
        rm "t$e" "c$e.json"; exit $code
        """;

    TapRun run =
        tap.variable("LANG", "C")
            .launchWith(List.of("sh", "-c", script, FILE, folder.toString()))
            .finish();

    assertThat(run.succeeded().stdout()).isEqualTo("t\ncafé\n");
  }

  @Test
  void missingJavaIsSaidPlainly() {
    Tap noPath = tap.variable("JAVA_HOME", "").variable("PATH", folder.toString());

    assertThat(refusal(noPath)).contains("Java was not found", "Install Java 17");
    assertThat(refusal(tap.variable("JAVA_HOME", folder.toString()))).contains("holds no bin/java");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.8.0_402-b06", "11.0.22+7", "16+36"})
  void oldJavaIsSaidPlainly(String version) throws IOException {
    Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho 'openjdk full version \"" + version + "\"' >&2\n");
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));

    assertThat(refusal(tap.variable("JAVA_HOME", folder.toString()))).contains(version, "too old");
  }

  @Test
  void usersOptionsWinAndTheJvmStaysOffStdout() {
    Tap tuned = tap.variable("JAVA_OPTS", "-XX:+UseParallelGC -Xmx99m -XX:+PrintCommandLineFlags");

    TapRun run = tuned.launch("--version").finish().succeeded();

    assertThat(run.stdout()).startsWith("tap-snapchat-ads ").hasLineCount(1);
    assertThat(run.stderr()).contains("UseParallelGC", "MaxHeapSize=103809024");
  }

  @Test
  @Timeout(600)
  void classArchiveIsPrivateUsedAndNeverRequired() throws IOException, InterruptedException {
    // Java 17 archives no class of a file whose path has a space, as a checkout's may.
    Path file = Files.copy(Launched.EXECUTABLE, folder.resolve("tap"), COPY_ATTRIBUTES);
    List<String> copy = List.of(file.toString());
    Tap cached = tap.variable("XDG_CACHE_HOME", folder.toString());
    Path cache = folder.resolve("tap-snapchat-ads");
    // It is made by a relative path, and used from another folder.
    cached
        .launchWith(
            List.of("sh", "-c", "cd \"$0\" && exec ./tap \"$@\"", folder.toString()), "--version")
        .finish()
        .succeeded();
    awaitArchive(cache);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache)))
        .isEqualTo("rwx------");
    assertStartsFromArchive(cached, copy);

    for (boolean cutShort : new boolean[] {true, false}) {
      damage(awaitArchive(cache), cutShort);
      TapRun run = cached.launchWith(copy, "--version").finish().succeeded();
      assertThat(run.stdout()).startsWith("tap-snapchat-ads ").hasLineCount(1);
      assertThat(run.stderr()).isEmpty();
      awaitArchive(cache);
      assertStartsFromArchive(cached, copy);
    }
  }

  private static Path awaitArchive(Path cache) throws InterruptedException {
    String[] names;
    do {
      Thread.sleep(200);
      names = cache.toFile().list();
    } while (names == null || names.length != 1 || !names[0].endsWith(".jsa"));
    return cache.resolve(names[0]);
  }

  /** As a failing disk would: the file's time stays. */
  private static void damage(Path archive, boolean cutShort) throws IOException {
    FileTime written = Files.getLastModifiedTime(archive);
    Files.setPosixFilePermissions(archive, PosixFilePermissions.fromString("rw-------"));
    try (FileChannel file = FileChannel.open(archive, StandardOpenOption.WRITE)) {
      if (cutShort) {
        file.truncate(file.size() / 2);
      } else {
        file.write(ByteBuffer.allocate((int) file.size() / 2), file.size() / 4);
      }
    }
    Files.setLastModifiedTime(archive, written);
  }

  private static void assertStartsFromArchive(Tap tap, List<String> file) {
    Tap logging = tap.variable("JAVA_OPTS", "-Xlog:class+load:stderr");
    assertThat(logging.launchWith(file, "--version").finish().stderr().lines())
        .anyMatch(line -> line.contains("cli.Main source: shared objects file"));
  }

  private static String refusal(Tap tap) {
    TapRun run = tap.launch("--version").finish().exited(1);
    assertThat(run.stdout()).isEmpty();
    assertThat(run.stderr()).hasLineCount(1);
    return run.stderr();
  }
}
