package snapchatads.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public class RunCommandTest {
  /** Prints the value of each STATE, as targets do. */
  public static final String CONFIRM = "sed -n 's/^{\"type\":\"STATE\",\"value\":\\(.*\\)}$/\\1/p'";

  private static final String OLD_STATE = "{\"bookmarks\": {\"other\": {\"a9\": {}}}}";

  @AutoClose private final Shop shop = new Shop();
  private final Tap tap = shop.tap.select("ad_stats_daily");

  /** Far more output than a pipe holds. */
  private final Tap large = shop.tap.set("omit_empty", false).select("ad_stats_hourly");

  @TempDir Path folder;
  private Path state;

  @BeforeEach
  void writeOldState() throws IOException {
    state = Files.writeString(folder.resolve("state.json"), OLD_STATE);
  }

  /** The script finds the test's folder in $0. */
  private TapRun run(Tap source, String script) {
    return source.run(
        "run", "--state", state.toString(), "--", "sh", "-c", script, folder.toString());
  }

  private JsonNode savedState() throws IOException {
    return TapRun.parse(Files.readString(state));
  }

  @Test
  void firstRunSavesStateAndTheNextOneStartsFromIt() throws IOException {
    Files.delete(state);
    Tap shortLookBack = tap.set("lookback_days", 3);

    TapRun first = run(shortLookBack, "tee \"$0/first\" | " + CONFIRM).succeeded();
    run(shortLookBack, "tee \"$0/second\" | " + CONFIRM).succeeded();

    assertThat(first.stdout()).isEmpty();
    assertThat(savedState().at("/bookmarks/ad_stats_daily").fieldNames())
        .toIterable()
        .containsExactly("a1", "a2");
    assertThat(folder.resolve("first")).content().contains("\"spend\":4500000");
    assertThat(folder.resolve("second")).content().doesNotContain("\"spend\":4500000");
    assertThat(folder.toFile().list())
        .containsOnly("first", "second", "state.json", "state.json.lock");
  }

  @Test
  void targetThatCrashesHalfwayLeavesWhatItConfirmed() throws IOException {
    String confirmed = "{\"bookmarks\":{\"early\":{}}}";

    TapRun run =
        run(
            large,
            "head -n 5 >/dev/null; echo '" + confirmed + "'; printf '{\"bookmarks\":{'; exit 7");

    assertThat(run.exited(1).errors()).last().asString().contains("exited with code 7");
    assertThat(savedState()).isEqualTo(TapRun.parse(confirmed));
  }

  @Test
  void targetThatQuitsEarlyWithSuccessStillFailsTheRun() {
    run(large, "head -n 1 >/dev/null").exited(1);

    assertThat(state).hasContent(OLD_STATE);
  }

  @Test
  void targetThatFailsAfterReadingAllFailsTheRunAndItsSummary() throws IOException {
    Path summary = folder.resolve("summary.json");

    run(tap.options("--summary", summary.toString()), "cat >/dev/null; exit 1").exited(1);

    assertThat(state).hasContent(OLD_STATE);
    assertThat(TapRun.parse(Files.readString(summary)).get("status").asText()).isEqualTo("failed");
  }

  @Test
  void targetThatPrintsNothingKeepsTheOldState() {
    assertThat(run(tap, "cat >/dev/null").succeeded().warnings())
        .singleElement()
        .asString()
        .contains("printed no state");
    assertThat(state).hasContent(OLD_STATE);
  }

  @Test
  void junkIsNeverSaved() {
    String junk =
        """
        yes 'not state' | head -n 50000; yes 'nor this' | head -n 20000 >&2; cat >/dev/null
        printf '%s\\n' '{"level": "info"}' '[1]' null '{"bookmarks": 1}' '{"bookmarks": {}} and more'
        printf '\\377\\376'; head -c 20000000 /dev/zero
        """;

    assertThat(run(large, junk).succeeded().warnings())
        .hasSize(2)
        .first()
        .asString()
        .contains("not state");
    assertThat(state).hasContent(OLD_STATE);
  }

  @Test
  void stateAmongJunkIsSaved() throws IOException {
    run(tap, "echo starting; cat; echo done").succeeded();

    assertThat(savedState().get("bookmarks").fieldNames())
        .toIterable()
        .containsExactly("ad_stats_daily", "other");
  }

  @Test
  void stateOf17MegabytesIsSavedAndReadBack() throws IOException {
    String padding = "x".repeat(17 << 20);
    Files.writeString(state, "{\"bookmarks\":{\"other\":{\"a9\":\"" + padding + "\"}}}");

    run(tap, "grep '\"STATE\"' | tail -n 1").succeeded();

    assertThat(savedState().at("/bookmarks/ad_stats_daily")).hasSize(2);
    assertThat(savedState().at("/bookmarks/other/a9").asText().length()).isEqualTo(17 << 20);
    run(tap, "cat >/dev/null").succeeded();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "printf '\"'; head -c 51000000 /dev/zero | tr '\\0' x; printf '\"'",
        "printf '['; yes 0, | head -n 2000000 | tr -d '\\n'; printf '0]'"
      })
  void stateThatNoRunCouldReadFailsTheRunAndKeepsTheOldOne(String value) {
    String script = "cat >/dev/null; printf '{\"bookmarks\":{\"a\":'; " + value + "; echo '}}'";

    assertThat(run(tap, script).exited(1).errors())
        .singleElement()
        .asString()
        .contains("past the limit of a state file (48 MB");
    assertThat(state).hasContent(OLD_STATE);
  }

  @Test
  void slowTargetGetsEveryRow() throws IOException {
    run(large, "sleep 1; tee \"$0/rows\" | " + CONFIRM).succeeded();

    assertThat(
            Files.readAllLines(folder.resolve("rows")).stream()
                .filter(line -> line.contains("RECORD")))
        .hasSize(large.sync().messages("RECORD").size())
        .hasSizeGreaterThan(400);
    assertThat(savedState().at("/bookmarks/ad_stats_hourly")).hasSize(2);
  }

  @Test
  void targetThatDoesNotExistIsNamedBeforeAnyRequest() {
    TapRun run = tap.run("run", "--state", state.toString(), "--", "target-nowhere -c x.json");

    assertThat(run.exited(2).errors()).singleElement().asString().contains("target-nowhere");
    assertThat(shop.snap.requests()).isEmpty();
    assertThat(state).hasContent(OLD_STATE);
  }

  @Test
  void argumentsReachTheTargetUntouched() {
    String script = "printf '%s|' \"$@\" >&2; cat >/dev/null";

    TapRun run =
        tap.run(
            "run",
            "-s",
            state.toString(),
            "sh",
            "-c",
            script,
            "sh",
            "--demo",
            "$HOME *",
            "@x",
            "check");

    assertThat(run.succeeded().stderr()).contains("--demo|$HOME *|@x|check|");
  }

  @Test
  void failedAccountGivesExitCode3AndTheOthersStateIsSaved() throws IOException {
    shop.snap.forbid("a2");

    run(tap.set("ad_account_ids", "a1,a2"), CONFIRM).exited(3);

    assertThat(savedState().at("/bookmarks/ad_stats_daily").fieldNames())
        .toIterable()
        .containsExactly("a1");
  }

  @Test
  void quietPrintsOnlyAfterTrouble() {
    Tap quiet = tap.options("--quiet").onTerminal();

    assertThat(run(quiet, "echo INFO loading >&2; " + CONFIRM).succeeded().stderr()).isEmpty();
    assertThat(run(quiet, "cat >/dev/null; echo disk is full >&2; exit 1").exited(1).stderr())
        .contains("disk is full", "exited with code 1");
  }

  @Test
  void quietEndsWithTheTapsFailuresHoweverMuchTheTargetLogs() {
    shop.snap
        .when(Calls.list("creatives").and(shop.snap.underAccount("a2")))
        .always(Fault.error(400, "E1001", "No creatives today"));
    Tap quiet = shop.tap.select("creatives").options("--quiet");

    TapRun run = run(quiet, CONFIRM + "; seq 700 | sed 's/^/INFO loaded /' >&2").exited(3);

    assertThat(run.stderr()).contains("INFO loaded 700").doesNotContain("INFO loaded 100");
    assertThat(run.errors()).singleElement().asString().contains("a2", "No creatives today");
    assertThat(run.stderr().lines()).last().asString().startsWith("ERROR ");
  }

  @Test
  void quietShowsDoubtfulNumbersAloneEvenIfTheRunIsComplete() {
    shop.snap.forbid("a2");

    TapRun run = run(tap.options("--quiet"), "echo INFO loading >&2; " + CONFIRM).succeeded();

    assertThat(run.stderr()).hasLineCount(1).startsWith("WARN ").contains("a2");
  }

  @Test
  void quietShowsSpendThatIsMissing() {
    shop.snap.when(Calls.with("breakdown", "ad")).always(Fault.shortened());

    TapRun run = run(tap.select("ad_stats_daily").options("--quiet"), CONFIRM).exited(3);

    assertThat(run.stderr().lines().toList())
        .last()
        .asString()
        .startsWith("ERROR The spend in ad_stats_daily differs");
  }

  @Test
  void saysThatATargetWhichAppendsWillRepeatDays() {
    assertThat(run(tap, CONFIRM).succeeded().stderr().lines())
        .filteredOn(line -> line.contains("only appends"))
        .singleElement()
        .asString()
        .startsWith("INFO ")
        .contains("tap-snapchat-ads load");
  }

  @Test
  void stateThatCannotBeSavedFailsTheRun() throws IOException {
    state = Files.createDirectory(folder.resolve("gone")).resolve("state.json");

    assertThat(run(tap, "rm -r \"$0/gone\"; " + CONFIRM).exited(1).errors())
        .singleElement()
        .asString()
        .contains("Cannot save state");
  }

  @Test
  void stateInAMissingFolderIsFoundBeforeTheTargetStarts() {
    state = folder.resolve("nowhere/state.json");

    assertThat(run(tap, "touch \"$0/started\"").exited(2).stderr())
        .contains("folder does not exist");
    assertThat(folder.resolve("started")).doesNotExist();
  }
}
