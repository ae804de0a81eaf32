package snapchatads.acceptance.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.UpsertTarget;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;

/** What a target holds after a night on which Snap's replies cannot be true. */
class ConfirmedDaysTest extends SyncFixture {
  private static final List<String> STREAMS =
      List.of(
          DAILY,
          "ad_squad_stats_daily",
          "campaign_stats_daily",
          "ad_account_stats_daily",
          "campaign_stats_daily_by_os",
          "ad_stats_lifetime");

  private final UpsertTarget target = new UpsertTarget();
  private final Tap all =
      tap.catalog(Catalogs.selecting(STREAMS, List.of("date", "spend", "impressions")));

  @BeforeEach
  void deliver() {
    ad.delivers("2026-04-20", "2026-06-20");
    account.campaign("c2").ad("d2").delivers("2026-05-25", "2026-06-10");
  }

  static Stream<Fault> emptyReplies() {
    return Stream.concat(Fault.emptyShapes().stream(), Stream.of(Fault.zeroed()));
  }

  @Test
  void emptyBreakdownTakesNoRowAndIsNamedWithItsDaysAndAmounts() {
    night(daily).succeeded();
    snap.when(Calls.with("breakdown", "ad")).always(Fault.empty());

    TapRun lied = night(daily).exited(3);

    long missing = snap.oracle().stats(account).daily("2026-06-01", "2026-06-01").sum("spend");
    assertThat(lied.errors())
        .singleElement()
        .asString()
        .contains(
            DAILY, "(a1)", "2026-06-01 by -" + BigDecimal.valueOf(missing, 6).stripTrailingZeros());
    assertThat(lied.records(DAILY)).isEmpty();
    assertThat(target.sum(DAILY, "spend")).isEqualTo(spent());
  }

  @ParameterizedTest
  @MethodSource("emptyReplies")
  void accountThatFallsSilentKeepsItsRows(Fault empty) {
    night(all).succeeded();
    Map<String, Long> before = sums();
    snap.when(Calls.stats()).always(empty);

    TapRun lied = night(all).exited(3);

    assertThat(lied.errors()).hasSameSizeAs(STREAMS).allMatch(error -> error.contains("outage"));
    assertThat(sums()).isEqualTo(before).containsEntry(DAILY, spent());
  }

  @Test
  void zerosThatWereAskedForOverwriteNothingInAnOutage() {
    Tap withEmpty = all.set("omit_empty", false);
    night(withEmpty).succeeded();
    Map<String, Long> before = sums();

    snap.when(Calls.stats()).always(Fault.zeroed());
    night(withEmpty).exited(3);
    snap.heal().when(Calls.stats().and(call -> call.has("breakdown"))).always(Fault.zeroed());
    night(withEmpty).exited(3);

    assertThat(sums()).isEqualTo(before);
  }

  @Test
  void daysOfAnOutageThatOutlastsTheLookBackArriveAfterIt() {
    ad.delivers("2026-06-21", "2026-08-20");
    night(daily).succeeded();
    snap.when(Calls.stats()).always(Fault.empty());
    for (String day : List.of("2026-07-10", "2026-08-15", "2026-09-30")) {
      world.setNow(day + "T12:00:00Z");
      night(daily).exited(3);
    }
    snap.heal();

    night(daily).succeeded();

    assertThat(target.sum(DAILY, "spend")).isEqualTo(spent());
  }

  @Test
  void outageInOneOldMonthOfARereadKeepsThatMonthsRows() {
    ad.delivers("2026-06-21", "2026-08-20");
    world.setNow("2026-08-21T12:00:00Z");
    night(daily).succeeded();
    Tap changed = daily.set("swipe_up_attribution_window", "7_DAY");
    snap.when(Calls.stats().and(call -> call.url().matches(".*start_time=2026-0[345].*")))
        .always(Fault.empty());

    assertThat(night(changed).exited(3).errors()).singleElement().asString().contains("outage");
    assertThat(target.sum(DAILY, "spend")).isEqualTo(spent());

    snap.heal();
    night(changed).succeeded();
    assertThat(target.sum(DAILY, "spend")).isEqualTo(spent());
  }

  @Test
  void stateOfFormat1KnowsAnOutageToo() throws IOException {
    account.ad("0b9f1c52-7e3a-4d68-9a41-c5d2e8f07b13");
    snap.when(Calls.stats()).always(Fault.empty());

    TapRun run =
        tap.catalog(Catalogs.selecting(List.of("ad_stats_lifetime"), List.of("spend")))
            .file(
                "--state",
                Files.readString(Path.of("src/test/resources/snapchatads/state/format-1.json")))
            .sync()
            .exited(3);

    assertThat(run.messages("RECORD")).isEmpty();
  }

  @Test
  void backfillThatTheErrorNamesAcceptsASilentAccount() {
    night(all).succeeded();
    LocalDate.parse("2026-04-20")
        .datesUntil(LocalDate.parse("2026-06-21"))
        .forEach(day -> account.on(day.toString()).clear());
    assertThat(night(all).exited(3).errors())
        .anyMatch(error -> error.contains("--backfill 2026-05-23..2026-06-20 --account a1"));

    night(all.options("--backfill", "2026-05-23..2026-06-20", "--account", "a1")).succeeded();
    night(all).succeeded();

    assertThat(target.sum("ad_stats_lifetime", "spend")).isZero();
    assertThat(target.rows(DAILY))
        .filteredOn(row -> row.get("date").asText().compareTo("2026-05-23") >= 0)
        .isNotEmpty()
        .allMatch(row -> row.get("spend").asLong() == 0);
  }

  @Test
  void emptyFirstRunIsFilledByTheNext() {
    snap.when(Calls.with("breakdown", "ad")).always(Fault.empty());
    night(daily).exited(3);
    snap.heal();

    night(daily).succeeded();

    assertThat(target.sum(DAILY, "spend")).isEqualTo(spent());
  }

  @Test
  void oldDayThatDiffersCostsItsOwnWindowUntilItAgrees() {
    ad.on("2026-04-22").show("spend", 1L);
    night(daily).exited(3);
    world.setNow("2026-12-01T12:00:00Z");
    night(daily).exited(3);
    snap.clearRequests();

    TapRun again = night(daily).exited(3);

    assertThat(again.errors()).singleElement().asString().contains("2026-04-22");
    assertThat(snap.requests(Calls.breakdown()))
        .extracting(request -> request.parameter("start_time").substring(0, 7))
        .containsExactlyInAnyOrder("2026-04", "2026-04", "2026-11");
  }

  @Test
  void toleranceOfOneAcceptsEveryDifferenceAndStillWarns() {
    ad.on("2026-04-22").show("spend", 1L);

    TapRun run = night(daily.set("spend_tolerance", 1)).succeeded();

    assertThat(run.warnings()).singleElement().asString().contains("2026-04-22");
    assertThat(bookmark(run).get("due_days").asText()).doesNotContain("2026-04");
  }

  @Test
  void confirmedDayLosesItsRowBesideOneThatIsNot() {
    night(daily).succeeded();
    ad.on("2026-06-15").clear();
    ad.on("2026-06-01").show("spend", 1L);

    assertThat(spend(night(daily).exited(3))).contains("d1 2026-06-15 0");
  }

  @Test
  void refusedMetricCostsNoOldDayAgainAndIsFilledOnceSnapServesIt() {
    snap.when(Calls.asking("swipes"))
        .always(Fault.error(400, "E1008", "Unsupported Stats Query: swipes"));
    assertThat(night(daily).exited(3).errors())
        .singleElement()
        .asString()
        .contains("swipes", "exclude_metrics");
    assertThat(target.sum(DAILY, "spend")).isEqualTo(spent());
    assertThat(rows(night(daily).exited(3), DAILY, "date"))
        .isNotEmpty()
        .doesNotContain("2026-04-20");
    snap.heal();

    night(daily).succeeded();

    assertThat(target.sum(DAILY, "swipes"))
        .isEqualTo(snap.oracle().stats(account).daily("2026-04-01", "2026-06-20").sum("swipes"));
    assertThat(rows(night(daily).succeeded(), DAILY, "date")).doesNotContain("2026-04-20");
  }

  @Test
  void listThatComesBackEmptyOnceActivatesNoVersion() {
    Tap ads = tap.select("ads").set("activate_version", true);
    TapRun first = ads.sync().succeeded();
    snap.when(Calls.list("ads")).always(Fault.edit(body -> body.putArray("ads")));

    TapRun once = after(first, ads);

    assertThat(once.messages("ACTIVATE_VERSION")).isEmpty();
    assertThat(after(once, ads).messages("ACTIVATE_VERSION")).hasSize(1);
  }

  private TapRun night(Tap which) {
    TapRun run = which.state(target.state()).sync();
    target.load(run);
    return run;
  }

  private Map<String, Long> sums() {
    return STREAMS.stream()
        .collect(Collectors.toMap(stream -> stream, stream -> target.sum(stream, "spend")));
  }

  private long spent() {
    return snap.oracle().stats(account).daily("2026-04-01", "2026-12-31").sum("spend");
  }
}
