package snapchatads.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

/** Each mistake gets one clear message, its exit code, an empty stdout and no stack trace. */
class MistakesTest {
  @AutoClose private final Shop shop = new Shop();
  private final Tap tap = shop.tap;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--confg c.json                  | Did you mean --config?",
        "-config c.json                  | Did you mean --config?",
        "--discovery                     | Did you mean --discover?",
        "chek                            | Did you mean check?",
        "run --queit -s s.json -- cat    | Did you mean --quiet?",
        "--start-date 2026-01-01         | TAP_SNAPCHAT_ADS_START_DATE",
        "--config                        | Missing required parameter",
        "--config a.json --config b.json | only once",
        "--state s.json check            | --state cannot stand before check",
        "--format json                   | --format goes with --about or query",
        "--about --format xml            | TEXT, JSON",
        "--demo --limit many             | record_limit",
        "query SELECT 1                  | Put quotes",
        "query                           | SQL",
        "run -- cat                      | --state",
        "run --state s.json              | TARGET",
        "auth                            | auth needs --config",
        "--config nowhere/c.json         | nowhere/c.json does not exist",
        "--demo --catalog nowhere.json   | nowhere.json does not exist",
        "--demo --state nowhere.json     | nowhere.json does not exist",
        "--demo --summary nowhere/s.json | its folder does not exist",
        "--demo --select adz             | adz",
        "check                           | Missing client_id, client_secret, refresh_token"
      })
  void wrongUsage(String arguments, String message) {
    assertThat(onlyError(Tap.alone().run(arguments.split(" ")), 2)).contains(message);
  }

  @Test
  void secretGivenAsAnOptionIsNotRepeated() {
    for (String arguments : List.of("--client-secret hunter22", "--client-secret=hunter22")) {
      assertThat(onlyError(Tap.alone().run(arguments.split(" ")), 2)).doesNotContain("hunter22");
    }
  }

  @ParameterizedTest
  @CsvSource({"--config", "--catalog", "--state"})
  void brokenJson(String option) {
    assertThat(onlyError(tap.file(option, "{\n\"a\": ").sync(), 2))
        .contains("not valid JSON", "line 2");
  }

  @Test
  void catalogGivenAsState() {
    assertThat(onlyError(tap.state(tap.discover()).sync(), 2)).contains("not a state");
  }

  @Test
  void missingKey() {
    assertThat(onlyError(tap.unset("refresh_token").sync(), 2)).contains("refresh_token", "auth");
  }

  @Test
  void refusedToken() {
    Tap revoked = tap.set("refresh_token", "revoked-token");

    for (TapRun run :
        List.of(revoked.sync(), revoked.run("check"), revoked.run("query", "TABLE ads"))) {
      assertThat(onlyError(run, 1)).contains("auth").doesNotContain("revoked-token");
    }
  }

  @Test
  void allProblemsOfAConfigComeAtOnce() {
    TapRun run =
        tap.unset("client_id")
            .set("ad_acount_ids", "a1")
            .set("lookback_days", "soon")
            .set("user_agnt", "x")
            .sync();

    assertThat(run.exited(2).errors())
        .satisfiesExactlyInAnyOrder(
            error -> assertThat(error).contains("Missing client_id"),
            error -> assertThat(error).contains("Did you mean ad_account_ids?"),
            error -> assertThat(error).contains("lookback_days"));
    assertThat(run.warnings()).singleElement().asString().contains("Did you mean user_agent?");
  }

  @Test
  void runningOutOfMemory() {
    TapRun run = tap.pipeTo(throwing(new OutOfMemoryError("Java heap space"))).run("--discover");

    assertThat(onlyError(run, 1)).contains("out of memory", "-Xmx");
  }

  @Test
  void verboseAddsAStackTraceWithoutSecretsOrControlCharacters() {
    String secret = shop.snap.settings().get("client_secret");
    Tap broken = tap.pipeTo(throwing(new AssertionError("\033[2J" + secret)));

    assertThat(onlyError(broken.run("--discover"), 1)).contains("--verbose");
    assertThat(broken.run("--discover", "--verbose").exited(1).stderr())
        .contains("at snapchatads.", "\\u001b[2J***")
        .doesNotContain(secret, "\033");
  }

  @Test
  void whatALibraryPrintsGoesToStderr() {
    OutputStream chatty =
        new OutputStream() {
          @Override
          public void write(int b) {}

          @Override
          public void write(byte[] bytes, int offset, int length) {
            System.out.println("a library's banner");
          }
        };

    TapRun run = tap.pipeTo(chatty).select("ads").sync().succeeded();

    assertThat(run.stderr()).contains("a library's banner");
  }

  private static OutputStream throwing(Error error) {
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        throw error;
      }
    };
  }

  private static String onlyError(TapRun run, int exitCode) {
    assertThat(run.exited(exitCode).stdout()).isEmpty();
    assertThat(run.stderr().lines().filter(line -> !line.startsWith("INFO "))).hasSize(1);
    return run.errors().get(0);
  }
}
