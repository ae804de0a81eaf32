package snapchatads.acceptance.state;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.UpsertTarget;

class BackfillTest extends SyncFixture {
  private static final String APRIL = "2026-04-01..2026-04-30";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ad_stats_daily",
        "ad_stats_hourly",
        "campaign_stats_daily",
        "ad_account_stats_daily"
      })
  void oldDaysAreReplacedAndNoBookmarkMoves(String stream) {
    ad.spends("2026-04-02", 1_000_000)
        .spends("2026-04-03", 2_000_000)
        .spends("2026-05-01", 4_000_000);
    Tap one = tap.select(stream);
    TapRun first = one.sync().succeeded();
    ad.spends("2026-04-02", 8_000_000).spends("2026-05-01", 16_000_000).on("2026-04-03").clear();

    TapRun backfill = after(first, one.options("--backfill", APRIL));

    assertThat(new UpsertTarget().load(first).load(backfill).sum(stream, "spend"))
        .isEqualTo(12_000_000);
    assertThat(backfill.lastState()).isEqualTo(first.lastState());
  }

  @Test
  void daysBeforeTheStartDateAreReadAndNothingElse() {
    ad.spends("2026-02-10", 3).spends("2026-06-10", 4);
    TapRun first = tap.sync().succeeded();

    TapRun backfill = after(first, tap.options("--backfill", "2026-02-10"));

    assertThat(spend(backfill)).containsExactly("d1 2026-02-10 3", "idle 2026-02-10 0");
    assertThat(backfill.streams()).allMatch(stream -> stream.endsWith("_daily"));
    assertThat(backfill.lastState()).isEqualTo(first.lastState());
  }

  @Test
  void withdrawnDayOfADimensionIsZeroed() {
    String stream = "ad_stats_daily_by_country";
    ad.spends("2026-04-02", 9_000_000).spends("2026-04-03", 5_000_000);
    TapRun first = tap.select(stream).sync().succeeded();
    ad.on("2026-04-03").clear();

    TapRun backfill = after(first, tap.select(stream).options("--backfill", APRIL));

    assertThat(new UpsertTarget().load(first).load(backfill).sum(stream, "spend"))
        .isEqualTo(9_000_000);
  }

  @Test
  void accountOptionLeavesTheOthersAloneAndActivatesNoVersion() {
    world.account("a2").ad("d2").spends("2026-06-10", 2);
    Tap both = tap.select(DAILY, "ads").set("activate_version", true);
    TapRun first = both.sync().succeeded();
    snap.clearRequests();

    TapRun one = after(first, both.options("--account", "a2"));

    assertThat(spend(one)).containsExactly("d2 2026-06-10 2");
    assertThat(snap.requests(snap.underAccount("a1"))).isEmpty();
    assertThat(one.messages("ACTIVATE_VERSION")).isEmpty();
    assertThat(bookmark(one)).isEqualTo(bookmark(first));
  }

  @Test
  void runWhoseDatesWereAllReadBeforeSaysSo() {
    ad.spends("2026-04-02", 1);
    TapRun first = daily.sync().succeeded();

    assertThat(after(first, daily.endDate("2026-04-30")).warnings())
        .singleElement()
        .asString()
        .contains("read before", "--backfill");
    assertThat(after(first, daily).warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-04-30..2026-04-01",
        "..2026-04-30",
        "2026-04-01..",
        "04/05/2026..2026-06-01",
        "a..b..c"
      })
  void unclearDaysAreRefused(String days) {
    assertThat(daily.options("--backfill", days).sync().exited(2).errors())
        .singleElement()
        .asString()
        .contains("--backfill");
  }

  @Test
  void optionsThatTheSettingsWouldUndoAreRefused() {
    Tap backfill = tap.options("--backfill", APRIL);

    assertThat(backfill.select("ads").sync().exited(2).stderr())
        .contains("none of those is selected");
    assertThat(
            backfill
                .set("jdbc_url", "jdbc:snapchatads:StartDate=2026-04-15")
                .sync()
                .exited(2)
                .stderr())
        .contains("StartDate");
    assertThat(
            tap.set("exclude_ad_account_ids", "a1")
                .options("--account", "a1")
                .sync()
                .exited(2)
                .stderr())
        .contains("--account names a1");
  }
}
