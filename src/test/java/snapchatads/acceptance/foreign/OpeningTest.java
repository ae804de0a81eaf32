package snapchatads.acceptance.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

class OpeningTest {
  private static final String SECRET = "hunter-2-secret";
  private static final String URL = "jdbc:snapchatads:OAuthClientSecret=" + SECRET + ";";

  @RegisterExtension final H2 h2 = new H2();
  @TempDir Path folder;

  private static Tap tap(Path jar, String url) {
    return Tap.alone().set("driver_jar", jar.toString()).set("jdbc_url", url);
  }

  /** The one error, which a sync and a query must agree on. */
  private static String error(Tap tap, int exitCode) {
    TapRun sync = tap.sync().exited(exitCode);
    TapRun query = tap.run("query", "--verbose", "SELECT 1").exited(exitCode);
    assertThat(sync.stdout() + query.stdout()).isEmpty();
    assertThat(sync.stderr() + query.stderr()).doesNotContainIgnoringCase(SECRET);
    assertThat(sync.errors()).hasSize(1).isEqualTo(query.errors());
    return sync.errors().get(0);
  }

  @Test
  void missingJar() {
    assertThat(error(tap(folder.resolve("gone.jar"), URL), 2)).contains("gone.jar does not exist");
  }

  @Test
  void folderOrOtherFileForAJar() throws IOException {
    Path page = Files.writeString(folder.resolve("page.jar"), "<html>Please sign in</html>");

    assertThat(error(tap(folder, URL), 2)).contains("is a folder");
    assertThat(error(tap(page, URL), 2)).contains("page.jar cannot be read as a jar");
  }

  @Test
  void jarWithoutDriverDoesNotFallBackOnTheBundledOne() throws IOException {
    Path jar = Jars.write(folder.resolve("empty.jar"), Map.of(), "");

    assertThat(error(tap(jar, URL), 2)).contains("empty.jar holds no JDBC driver");
  }

  @Test
  void jarSeesNoneOfTheTapsClasses() throws IOException {
    Path jar =
        Jars.write(
            folder.resolve("thin.jar"), Map.of(Jars.SERVICE, "org.h2.Driver".getBytes(UTF_8)), "");

    assertThat(error(tap(jar, "jdbc:h2:mem:"), 2))
        .contains("thin.jar cannot be loaded", "org.h2.Driver");
  }

  @Test
  void driverThatDoesNotAcceptTheUrl() throws IOException {
    assertThat(error(tap(Jars.standIn(folder), "jdbc:other://me:" + SECRET + "@127.0.0.1/db"), 2))
        .contains("StandInDriver", "does not accept jdbc_url (jdbc:other:...)");
  }

  @Test
  void urlThatNeedsAJar() {
    assertThat(error(Tap.alone().set("jdbc_url", "jdbc:other:password=" + SECRET), 2))
        .contains("jdbc:other:", "Set driver_jar");
  }

  @Test
  void unlicensedDriver() throws IOException {
    assertThat(error(tap(Jars.standIn(folder), URL), 1))
        .contains("no valid licence", ".lic file beside the jar");
  }

  @Test
  void refusedCredentials() throws IOException {
    assertThat(error(tap(Jars.licensedStandIn(folder), URL), 1))
        .contains("Cannot connect: OAuth failed");
  }

  @Test
  void malformedUrlForCData() throws IOException {
    assertThat(error(tap(Jars.standIn(folder), "jdbc:snapchatads:OAuthClientSecret='" + SECRET), 2))
        .contains("malformed at character");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"jdbc:h2:mem:x;PASSWORD=a;" + SECRET, "jdbc:h2:mem:x;PASSWORD=a;" + SECRET + "=b"})
  void malformedUrlForH2(String url) {
    assertThat(error(Tap.alone().set("jdbc_url", url), 2)).contains("jdbc_url is malformed");
  }

  @Test
  void mistypedPathMakesNoDatabase() {
    assertThat(error(Tap.alone().set("jdbc_url", "jdbc:h2:" + folder.resolve("typo")), 1))
        .contains("not found");
    assertThat(folder.resolve("typo.mv.db")).doesNotExist();
  }

  @Test
  void failedOpeningLeavesNoConnection() throws SQLException {
    Tap tap = h2.after("CREATE SCHEMA nothing");

    assertThat(tap.sync().exited(2).errors()).singleElement().asString().contains("has no table");
    assertThat(tap.run("query", "SELECT COUNT(*) n FROM information_schema.sessions").stdout())
        .as("the test's and the query's")
        .isEqualTo("N\n2\n");
  }

  @Test
  void anotherCopyOfH2LoadsFromItsJar() {
    Tap tap = tap(Path.of(Jars.h2().getPath()), "jdbc:h2:mem:;INIT=CREATE TABLE t AS SELECT 7 id");

    assertThat(tap.sync().succeeded().records("t")).containsExactly(Map.of("ID", 7L));
  }
}
