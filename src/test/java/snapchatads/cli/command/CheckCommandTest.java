package snapchatads.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

class CheckCommandTest {
  @AutoClose private final Shop shop = new Shop();
  private final Tap tap = shop.tap;

  @Test
  void listsEveryAccountAndWhetherItIsSelected() {
    assertThat(tap.set("exclude_ad_account_ids", "a2").run("check").succeeded().stdout())
        .startsWith("Organization ")
        .containsPattern("a1 +Shoes +America/Los_Angeles +USD +yes +readable\n")
        .containsPattern("a2 +Hats +Europe/Oslo +NOK +no +readable\n");
  }

  @Test
  void estimateIsCloseToTheRequestsOfTheSync() {
    String report = tap.run("check").succeeded().stdout();
    shop.snap.clearRequests();
    tap.sync().succeeded();

    Matcher estimate = Pattern.compile("about (\\d+) requests, which take ").matcher(report);
    assertThat(estimate.find()).as(report).isTrue();
    int made = shop.snap.requests().size();
    assertThat(Integer.parseInt(estimate.group(1))).isBetween(made - 4, made + 4);
  }

  @Test
  void failsIfANamedAccountIsForbidden() {
    shop.snap.forbid("a2");

    TapRun run = tap.set("ad_account_ids", "a1, a2").run("check").exited(1);

    assertThat(run.stdout()).containsPattern("a2 +Hats .*403").doesNotContain("Ready");
    assertThat(run.errors()).isNotEmpty().allSatisfy(error -> assertThat(error).contains("a2"));
  }

  @Test
  void wrongAccountIdIsFoundAndTheRightOnesAreListed() {
    TapRun run = tap.set("ad_account_ids", "a3").run("check").exited(2);

    assertThat(run.stderr()).contains("a3", "a1", "Shoes");
  }

  @Test
  void checksTheCatalogAndTheState() {
    assertThat(tap.file("--catalog", "{\"streams\": []}").run("check").exited(2).errors())
        .hasSize(1);
    assertThat(tap.file("--state", "[]").run("check").exited(2).stderr()).contains("state");
  }

  @Test
  void nameCannotDriveTheTerminal() {
    shop.shoes.named("Shoes\033[2J\nERROR");

    assertThat(tap.run("check").succeeded().stdout()).contains("Shoes\\u001b[2J\\nERROR");
  }
}
