package snapchatads.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Launched;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

/** The plain driver jar as a guest in another program. */
final class DriverJarIT {
  private static final String JAR = "target/snapchat-ads-jdbc.jar";
  private static final String HOSTS_LIBRARIES = "target/host-libraries/*";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void worksBesideOtherVersionsOfItsLibrariesAndRegistersOnlyItself(boolean first) {
    TapRun run = first ? host(JAR, HOSTS_LIBRARIES) : host(HOSTS_LIBRARIES, JAR);

    assertThat(run.stdout().lines())
        .containsExactly(
            "TRUE",
            "Column \"nothing\" not found",
            "1.4.200",
            "2.9.10",
            "org.h2.Driver",
            "snapchatads.driver.SnapchatAdsDriver");
    assertThat(run.stderr())
        .contains("Unheard", "[main] INFO host - own line")
        .doesNotContain("SLF4J");
  }

  @Test
  void theExecutableServesAsADriverToo() {
    assertThat(host(Launched.EXECUTABLE.toString()).stdout()).startsWith("TRUE");
  }

  @Test
  void holdsNothingOutsideItsOwnNamesAndNoneOfTheTap() throws IOException {
    try (ZipFile jar = new ZipFile(JAR)) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .allMatch(
              name ->
                  name.matches(
                      "snapchatads/.*|META-INF/(services/(snapchatads.*|java.sql.Driver)|[^/]*)"))
          .noneMatch(name -> name.matches("snapchatads/(cli|tap|destination|source|singer)/.*"));
    }
  }

  private static TapRun host(String... jars) {
    Path tests =
        Path.of(
            URI.create(
                HostProgram.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    String classPath = String.join(File.pathSeparator, jars) + File.pathSeparator + tests;
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    try (Launched program =
        Tap.alone().launchWith(List.of(java, "-cp", classPath, HostProgram.class.getName()))) {
      return program.finish().succeeded();
    }
  }
}
