package snapchatads.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

class HelpTest {
  private static String print(String... words) {
    return Tap.alone().run(words).succeeded().stdout();
  }

  @Test
  void helpListsEveryCommandAndShowsExamples() {
    String help = print("--help");

    assertThat(CommandParser.COMMANDS)
        .allSatisfy(name -> assertThat(help).contains("\n  " + name + " "));
    assertThat(help).contains("Examples:", "--discover", "Exit codes");
  }

  @Test
  void eachCommandHasHelpEvenWithoutItsRequiredOptions() {
    for (String name : CommandParser.COMMANDS) {
      assertThat(print(name, "--help"))
          .startsWith("Usage: tap-snapchat-ads " + name)
          .contains("Example");
    }
  }

  @Test
  void versionAndAboutNeedNoConfig() {
    assertThat(print("--version")).matches("tap-snapchat-ads \\d+\\.\\d+\\.\\d+\n");
    assertThat(print("--about")).contains("start_date");
    assertThat(
            TapRun.parse(print("--about", "--format=json"))
                .at("/settings/properties")
                .has("client_id"))
        .isTrue();
  }

  @Test
  void completionKnowsTheCommandsAndTheirOptions() {
    assertThat(print("completion"))
        .contains(List.of("complete -F", "query", "--quiet", "--discover"));
  }
}
