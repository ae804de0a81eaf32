package snapchatads.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import snapchatads.cli.command.RunCommandTest;
import snapchatads.cli.command.Shop;
import snapchatads.testkit.Launched;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;

/** The packaged file as a process: its streams, its signals and its host's settings. */
@Timeout(120)
class PackagedIT {
  private static final String FILE = Launched.EXECUTABLE.toString();

  @AutoClose private final Shop shop = new Shop();
  private final Tap tap = shop.tap.endDate("2026-03-09").select("ads", "ad_stats_daily");

  /** Far more output than a pipe holds, so the tap is still at work when a test steps in. */
  private final Tap large =
      shop.tap
          .startDate("2026-01-01")
          .endDate("2026-03-09")
          .set("omit_empty", false)
          .select("ad_stats_hourly");

  @TempDir Path folder;

  @Test
  void demoRunsWithNoSetUpInASmallHeap() {
    TapRun run = Tap.alone().variable("JAVA_OPTS", "-Xmx256m").launch("--demo").finish();

    assertThat(run.succeeded().suitsTargets().streams()).hasSize(10);
    assertThat(run.records("ad_stats_daily")).isNotEmpty();
    assertThat(run.stderr()).startsWith("INFO Demo: the data is invented");
  }

  @Test
  void fileIsAlsoAJar() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

    assertThat(tap.launchWith(List.of(java, "-jar", FILE)).finish().succeeded().records("ads"))
        .hasSize(2);
    try (JarFile jar = new JarFile(FILE)) {
      assertThat(jar.isMultiRelease()).isTrue();
      assertThat(jar.getInputStream(jar.getEntry("META-INF/NOTICE")))
          .asString(UTF_8)
          .contains("Jackson");
    }
  }

  @Test
  void helpLoadsNoDatabaseJsonOrHttp() {
    TapRun run =
        Tap.alone().variable("JAVA_OPTS", "-Xlog:class+load:stderr").launch("--help").finish();

    assertThat(
            run.succeeded()
                .stderr()
                .lines()
                .filter(line -> line.matches(".*(org\\.h2|jackson|net\\.http).*")))
        .isEmpty();
    assertThat(run.stderr()).contains("picocli.CommandLine");
  }

  @Test
  void hostsZoneAndLocaleChangeNoByte() {
    shop.shoes.named("Schuhe für 👟 أحذية");
    String sql =
        "SELECT ad_account_name, date, start_time, spend_amount FROM ad_stats_daily ORDER BY 1, 2";
    Tap query = shop.tap.endDate("2026-03-09");
    List<String> expected = records(tap.sync());
    String csv = query.run("query", sql).succeeded().stdout();
    assertThat(csv).contains("Schuhe für 👟 أحذية,2026-03-02,2026-03-02T08:00:00Z,4.5");

    for (String locale : List.of("tr -Duser.country=TR", "ar -Duser.country=EG")) {
      String options = "-Dfile.encoding=ISO-8859-1 -Duser.language=" + locale;
      assertThat(records(abroad(tap, options).launch().finish())).isEqualTo(expected);
      assertThat(abroad(query, options).launch("query", sql).finish().stdout()).isEqualTo(csv);
    }
  }

  private static Tap abroad(Tap tap, String javaOptions) {
    return tap.variable("TZ", "Pacific/Auckland")
        .variable("LANG", "C")
        .variable("JAVA_OPTS", javaOptions);
  }

  private static List<String> records(TapRun run) {
    return run.succeeded().messages("RECORD").stream()
        .map(m -> m.get("record").toString())
        .sorted()
        .toList();
  }

  @Test
  void versionIsThatOfTheBuild() throws IOException {
    String[] words = Tap.alone().launch("--version").finish().stdout().strip().split(" ", 2);

    assertThat(Files.readString(Path.of("pom.xml")))
        .containsIgnoringWhitespaces(
            "<artifactId>" + words[0] + "</artifactId><version>" + words[1] + "<");
  }

  @Test
  void verboseLogsInDetail() {
    assertThat(
            tap.set("refresh_token", "revoked-token")
                .launch("--verbose")
                .finish()
                .exited(1)
                .stderr())
        .contains("DEBUG ", "at snapchatads.")
        .doesNotContain("revoked-token");
  }

  @Test
  void verboseLogsEveryRequestAndNoSecret() {
    shop.snap.when(Calls.token()).once(Fault.status(503));
    shop.snap.when(Calls.list("organizations")).once(Fault.reset());
    shop.snap.when(Calls.stats()).once(Fault.status(429));

    String log = tap.launch("--verbose").finish().succeeded().stderr();

    List<String> lines = log.lines().filter(line -> line.matches("DEBUG (GET|POST) .*")).toList();
    assertThat(lines).hasSameSizeAs(shop.snap.requests(Calls.any()));
    assertThat(lines)
        .anyMatch(line -> line.matches("DEBUG POST /\\S*access_token -> 503 in \\d+ ms"))
        .anyMatch(line -> line.matches("DEBUG GET /v1/me/organizations -> no reply in \\d+ ms"))
        .anyMatch(line -> line.matches(".*/stats\\?.*granularity=.* -> 429 in .*, request_id \\S+"))
        .anyMatch(
            line -> line.matches(".*/stats\\?.*granularity=.* -> 200 in .*, request_id \\S+"));
    assertThat(log)
        .doesNotContain(shop.snap.accessTokens())
        .doesNotContain(shop.snap.refreshToken(), shop.snap.settings().get("client_secret"));
  }

  @Test
  void sigtermEndsWithWholeLinesAndALastState() {
    // So that the run cannot end before the signal takes effect.
    shop.snap.when(Calls.breakdown().and(Calls.covering("2026-03-02"))).always(Fault.stall());

    TapRun run = large.launch().awaitLine("RECORD").terminate().finish();

    assertThat(run.exited(143).suitsTargets().errors())
        .singleElement()
        .asString()
        .contains("Stopped");
  }

  @Test
  void closedPipeGivesOneLine() throws IOException {
    TapRun run = large.launch().awaitLine("SCHEMA").closePipe().finish();

    assertThat(run.exited(1).stderr().lines().filter(line -> !line.startsWith("INFO ")))
        .singleElement()
        .asString()
        .contains("Cannot write to stdout");
  }

  @Test
  void fullDiskFailsTheRun() {
    assumeTrue(Files.exists(Path.of("/dev/full")));

    TapRun run =
        tap.launchWith(List.of("sh", "-c", "exec \"$0\" \"$@\" >/dev/full", FILE)).finish();

    assertThat(run.exited(1).errors()).singleElement().asString().contains("No space left");
  }

  @Test
  void overlappingRunIsTurnedAwayButAKilledOneLeavesNoLock() throws InterruptedException {
    try (Launched first =
        run(tap, "echo waiting >&2; cat >/dev/null; while echo >&2; do sleep 1; done")) {
      awaitStderr(first, "waiting");
      assertThat(run(tap, "cat").finish().exited(1).stderr())
          .hasLineCount(1)
          .contains("Another run");
      first.kill().finish();
    }

    run(tap, RunCommandTest.CONFIRM).finish().succeeded();
    assertThat(folder.resolve("state.json")).content().contains("ad_stats_daily");
  }

  @Test
  void runPassesSigtermOnAndSavesWhatTheTargetStillConfirms() throws InterruptedException {
    String script =
        """
        trap 'cat >/dev/null; echo "{\\"bookmarks\\":{\\"at_sigterm\\":{}}}"; exit' TERM
        head -n 2 >/dev/null; echo waiting >&2; while :; do sleep 1; done
        """;
    Launched launched = run(large, script);
    awaitStderr(launched, "waiting");

    launched.terminate().finish().exited(143);

    assertThat(folder.resolve("state.json")).content().contains("at_sigterm");
  }

  @Test
  void targetDoesNotSeeTheTapsVariables() {
    Tap both = tap.variable("TAP_SNAPCHAT_ADS_PAGE_SIZE", "500").variable("TARGET_SETTING", "1");

    assertThat(run(both, "env >&2; cat >/dev/null").finish().succeeded().stderr())
        .contains("TARGET_SETTING=1")
        .doesNotContain("TAP_SNAPCHAT_ADS_PAGE_SIZE");
  }

  private Launched run(Tap source, String script) {
    return source.launch(
        "run", "--state", folder.resolve("state.json").toString(), "--", "sh", "-c", script);
  }

  private static void awaitStderr(Launched launched, String text) throws InterruptedException {
    while (!launched.stderr().contains(text)) {
      Thread.sleep(20);
    }
  }
}
