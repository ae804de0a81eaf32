package snapchatads.acceptance.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** The page, the requests, and what report does when Snap or its user errs. */
final class ReportCommandTest {
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-09-15T20:00:00Z"));
  private final Entity shop = snap.account("shop").named("Shop").createdOn("2026-06-01");
  private final Tap tap = Tap.on(snap);
  @TempDir Path folder;

  @AfterEach
  void stopSnap() {
    snap.close();
  }

  @Test
  void thePageHasTheFiguresAndWhatTheyRestOn() throws IOException {
    Entity sale = shop.inZone("Europe/Berlin").campaign("sale").named("Sale");
    sale.spends("2026-09-03", 1_000_000_000).spends("2026-09-14", 500_000_000);
    sale.on("2026-09-09")
        .set("spend", 1_500_000_000)
        .set("conversion_purchases", 4)
        .set("conversion_purchases_value", 5_000_000_000L);

    String html = page(tap.set("swipe_up_attribution_window", "7_DAY"), 0);

    assertThat(text(html))
        .contains(
            "8 to 14 Sep 2026 compared with 1 to 7 Sep 2026",
            "EUR 2,000.00 of spend brought 4 purchases worth EUR 5,000.00.",
            "Spend EUR 2,000.00 +100.0% from 1,000.00",
            "Cost per purchase EUR 500.00",
            "ROAS 2.50",
            "Spend by day EUR 0 500 1,000 1,500 ",
            "Wed 9 Sep 2026: 3.33",
            "Mon 14 Sep 2026: 500.00 (not final)",
            "Sale 2,000.00 +100.0%",
            "Europe/Berlin",
            "up to 7 days after a swipe or 1 day after a view")
        .doesNotContain("invented", "Not confirmed");
    assertThat(html)
        .containsPattern("1,500.00</title>\\s*<rect [^>]*y=\"0.00%\"[^>]*height=\"100.00%\"")
        .doesNotContain("<script", "src=", "href=", "url(", "@import");
  }

  @Test
  void namesStayText() throws IOException {
    String name = "=</title><script>\"{{days}}\" & \u001b[2J عطور";
    Entity ad = shop.named(name).campaign("c").named(name).adSquad("s").ad("a");
    ad.delivers("2026-09-01", "2026-09-14").partner.named(name);

    String html = page(tap, 0);

    assertThat(html).doesNotContain("<script").contains("&lt;script&gt;", "{{days}}", "عطور</bdi>");
    assertThat(tap.run("report", "--by", "ad").stdout()).contains("عطور").doesNotContain("\u001b");
    assertThat(tap.run("report", "--format", "csv").stdout()).contains("shop,\"'=<");
  }

  @Test
  void anAccountWithNoSpendSaysSo() throws IOException {
    assertThat(text(page(tap, 0)))
        .contains("Nothing was spent", "Spend USD 0.00", "CPM USD –", "ROAS –")
        .doesNotContain("NaN", "Spend by day");
  }

  @Test
  void theSmallerCampaignsShareOneRow() throws IOException {
    for (int i = 1; i <= 14; i++) {
      shop.campaign("c" + i).named("Number " + i).spends("2026-09-10", i * 1_000_000L);
    }

    assertThat(text(page(tap, 0)))
        .containsSubsequence("Number 14 14.00", "Number 5 5.00", "4 other campaigns 10.00")
        .doesNotContain("Number 4 ");
  }

  @ParameterizedTest
  @CsvSource({"last-7-days, campaign, Creatives", "last-month, url, Landing pages"})
  void onePageTakesAtMostTwentyRequests(String period, String by, String table) throws IOException {
    shop.campaign("a").delivers("2026-06-01", "2026-09-15");
    shop.campaign("b").delivers("2026-07-01", "2026-08-10").delete();
    snap.account("other").delivers("2026-09-01", "2026-09-15");

    String html = page(tap.options(period, "--account", "shop", "--by", by), 0);

    assertThat(html).contains("Campaigns", table, "Countries");
    assertThat(snap.requests().size() + snap.renewals()).isLessThanOrEqualTo(20);
    assertThat(snap.requests(snap.underAccount("other"))).isEmpty();
  }

  @Test
  void moneyInDoubtIsMarkedInEveryOutputAndOnlyInItsAccount() throws IOException {
    shop.campaign("a").spends("2026-09-09", 5_000_000);
    snap.account("sound").campaign("b").spends("2026-09-09", 7_000_000);
    snap.when(Calls.statsOf(EntityKind.CAMPAIGN).and(snap.underAccount("shop")))
        .always(Fault.empty());

    TapRun table = tap.run("report").exited(3);

    assertThat(table.stdout())
        .containsOnlyOnce("NOT CONFIRMED. For 9 Sep 2026")
        .contains("USD 5.00");
    assertThat(table.warnings()).anyMatch(warning -> warning.contains("2026-09-09 by -5"));
    assertThat(tap.run("report", "--format=csv", "--by=account").exited(3).stdout().lines().skip(1))
        .map(row -> row.replaceFirst(",.*,", " "))
        .containsExactlyInAnyOrder("shop false", "sound true");
    assertThat(text(page(tap.options("--account", "shop"), 3)))
        .contains("Not confirmed. For 9 Sep 2026")
        .doesNotContain("Nothing was spent");
  }

  @Test
  void aRefusedMetricIsEmptyAndNotZero() throws IOException {
    shop.delivers("2026-09-01", "2026-09-14");
    snap.refuse("video_views", true);
    tap.run("report").succeeded();

    snap.refuse("conversion_purchases_value", true);

    assertThat(text(page(tap, 3))).contains("Snap refused to give a metric", "ROAS –");
  }

  @Test
  void aForbiddenAccountIsLeftOutAndNeverShownAsIdle() {
    snap.account("closed").named("Closed").spends("2026-09-09", 1_000_000);
    snap.forbid("closed");

    TapRun run = tap.run("report").succeeded();

    assertThat(run.stdout()).contains("Shop").doesNotContain("Closed");
    assertThat(run.warnings()).singleElement().asString().contains("Closed");
    assertThat(tap.run("report", "--account", "closed").exited(1).stdout()).isEmpty();
  }

  @Test
  void aFileIsReplacedOnlyByAWholePageAndOnlyIfItIsOne() throws IOException {
    Path other = Files.writeString(folder.resolve("config.json"), "mine");
    Files.writeString(folder.resolve("page.html"), "last week");
    snap.when(Calls.stats()).always(Fault.status(400));

    tap.run("report", "--html", other.toString()).exited(2);

    assertThat(other).hasContent("mine");
    assertThat(page(tap, 1)).isEqualTo("last week");
  }

  @Test
  void aPageOfSeveralClientsIsWarnedOf() {
    snap.account("other");

    assertThat(tap.run("report", "--html", folder + "/all.html").succeeded().warnings())
        .singleElement()
        .asString()
        .contains("2 accounts", "--account");
  }

  @ParameterizedTest
  @CsvSource({
    "yesterweek, last-month",
    "last-0-days, last-30-days",
    "2026-02-30..2026-03-01, 2026-02-30 is no day",
    "2026-03-02..2026-03-01, earlier day first",
    "2026-09-01..2026-09-30, in the future",
    "--by=week, ad-squad",
    "--account=Shopp, Did you mean Shop",
    "--account=twin, Several accounts",
    "--html=nowhere/page.html, Cannot write",
    "--html=page.html --format=csv, one of them"
  })
  void aMistakeIsExplainedBeforeAnyStatsAreRead(String words, String advice) {
    List.of("a", "b").forEach(id -> snap.account(id).named("Twin"));

    TapRun run = tap.run(("report " + words).split(" ")).exited(2);

    assertThat(run.errors()).singleElement().asString().contains(advice);
    assertThat(snap.requests(Calls.stats())).isEmpty();
  }

  private String page(Tap with, int exitCode) throws IOException {
    Path file = folder.resolve("page.html");
    with.run("report", "--html", file.toString()).exited(exitCode);
    return Files.readString(file);
  }

  private static String text(String html) {
    return Pattern.compile("(<[^>]*>|[\\s\u00a0])++").matcher(html).replaceAll(" ");
  }
}
