package snapchatads.acceptance.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.UpsertTarget;
import snapchatads.testkit.snap.Calls;

class ChangedSettingsTest extends SyncFixture {
  private final Tap narrow = daily.set("swipe_up_attribution_window", "1_DAY");

  @Test
  void newAccountIsReadFromTheStartDateAndTheOldOneIsNot() {
    ad.spends("2026-04-02", 1);
    TapRun first = daily.sync().succeeded();
    world.account("a2").ad("d2").spends("2026-04-03", 2);

    assertThat(spend(after(first, daily))).containsExactly("d2 2026-04-03 2");
  }

  @Test
  void earlierStartDateReadsOnlyTheDaysThatAreMissing() {
    ad.spends("2026-01-05", 1).spends("2026-03-31", 2).spends("2026-04-01", 3);

    TapRun second = after(daily.sync().succeeded(), daily.startDate("2026-01-02"));

    assertThat(spend(second)).containsExactly("d1 2026-01-05 1", "d1 2026-03-31 2");
    assertThat(daysRead(bookmark(second))).isEqualTo("2026-01-02 to 2026-06-20");
  }

  @Test
  void laterStartDateKeepsWhatWasRead() {
    TapRun second = after(daily.sync().succeeded(), daily.startDate("2026-05-01"));

    assertThat(daysRead(bookmark(second))).isEqualTo("2026-04-01 to 2026-06-20");
  }

  @Test
  void daysThatALaterStartDateSkippedAreReadWhenItMovesBack() {
    ad.spends("2026-06-19", 1);
    TapRun first = daily.sync().succeeded();
    ad.spends("2026-07-01", 2).spends("2026-09-05", 3);
    world.setNow("2026-09-10T12:00:00Z");

    TapRun second = after(first, daily.startDate("2026-09-01"));

    assertThat(spend(second)).containsExactly("d1 2026-09-05 3");
    assertThat(spend(after(second, daily)))
        .containsExactly("d1 2026-06-19 1", "d1 2026-07-01 2", "d1 2026-09-05 3");
  }

  @Test
  void startDateAfterTodayAsksForNoStatsAndKeepsTheState() {
    TapRun first = daily.sync().succeeded();
    snap.clearRequests();

    TapRun second = after(first, daily.startDate("2026-06-21"));

    assertThat(snap.requests(Calls.stats())).isEmpty();
    assertThat(second.lastState()).isEqualTo(first.lastState());
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-04-10", "2026-06-01"})
  void earlierEndDateMovesNoBookmarkBack(String end) {
    ad.spends("2026-05-30", 1).spends("2026-06-19", 2);
    TapRun first = daily.sync().succeeded();

    TapRun second = after(first, daily.endDate(end));

    assertThat(second.lastState()).isEqualTo(first.lastState());
    assertThat(spend(second)).doesNotContain("d1 2026-06-19 2");
  }

  @Test
  void backfillThatLeavesAGapDoesNotCountAsRead() {
    ad.spends("2026-01-05", 1).spends("2026-03-01", 2);
    TapRun backfill =
        after(daily.sync().succeeded(), daily.startDate("2026-01-01").endDate("2026-01-31"));

    assertThat(spend(backfill)).containsExactly("d1 2026-01-05 1");
    assertThat(spend(after(backfill, daily.startDate("2026-01-01")))).contains("d1 2026-03-01 2");
  }

  @Test
  void changedAttributionOverwritesOldDaysThatHadOnlyConversions() {
    TapRun first = runWithLateConversions(daily);

    TapRun second = after(first, narrow);

    assertThat(rows(second, DAILY, "date")).isEqualTo(rows(first, DAILY, "date"));
    assertThat(rows(second, DAILY, "swipe_up_attribution_window")).containsOnly("1_DAY");
    assertThat(purchases(second)).isEqualTo(purchasesWithinADay()).isLessThan(purchases(first));
    assertThat(spend(after(second, narrow))).isEmpty();
  }

  @Test
  void oldAttributionIsOverwrittenOnDaysThatALaterStartDateHadHidden() {
    TapRun first = runWithLateConversions(daily);
    TapRun skipping = after(first, daily.startDate("2026-06-15"));
    TapRun changed = after(skipping, narrow.startDate("2026-06-15"));

    TapRun back = after(changed, narrow);

    assertThat(rows(back, DAILY, "date")).isEqualTo(rows(first, DAILY, "date"));
    assertThat(bookmark(back).has("outdated_days")).isFalse();
  }

  @Test
  void oldAttributionIsOverwrittenThoughItsConversionsAreNoLongerSelected() {
    TapRun first = runWithLateConversions(daily);

    TapRun second = after(first, with("date", "spend").set("swipe_up_attribution_window", "1_DAY"));

    assertThat(rows(second, DAILY, "date")).isEqualTo(rows(first, DAILY, "date"));
  }

  @Test
  void bookingByImpressionLooksBackOverTheWholeAttributionWindow() {
    Tap byImpression = daily.set("action_report_time", "impression").set("lookback_days", 7);
    ad.spends("2026-05-22", 5_000_000);
    TapRun first = byImpression.sync().succeeded();
    ad.on("2026-05-22").set("conversion_purchases", 1);

    assertThat(rows(after(first, byImpression), DAILY, "date", "conversion_purchases"))
        .containsExactly("2026-05-22 1");
  }

  @Test
  void catalogThatAsksForFullTableGetsAllDaysOnEveryRun() {
    ad.spends("2026-04-02", 1);
    Tap whole =
        tap.catalog(
            Catalogs.of("{'stream': 'ad_stats_daily', 'replication_method': 'FULL_TABLE'}"));

    assertThat(spend(after(whole.sync().succeeded(), whole))).containsExactly("d1 2026-04-02 1");
  }

  @Test
  void catalogsKeyIsRefusedOrAnsweredWithTheReason() {
    String entry = "{'stream': 'ad_stats_daily', 'key_properties': [%s]}";

    TapRun fewer = tap.catalog(Catalogs.of(entry.formatted("'id'"))).sync().succeeded();
    TapRun other = tap.catalog(Catalogs.of(entry.formatted("'name', 'date'"))).sync().exited(2);

    assertThat(fewer.warnings()).anyMatch(warning -> warning.contains("would merge rows"));
    assertThat(Catalogs.keys(fewer.schema(DAILY))).containsExactly("id", "start_time");
    assertThat(other.errors()).singleElement().asString().contains("name, date", "id, start_time");
  }

  @ParameterizedTest
  @CsvSource({
    "ad_stats_daily, America/Los_Angeles",
    "ad_stats_daily, Pacific/Kiritimati",
    "ad_stats_daily_by_country, Asia/Dubai",
    "ad_stats_hourly, America/Los_Angeles"
  })
  void eachHourCountsOnceAfterTheAccountsZoneHasChanged(String stream, String zone) {
    // The first of these flights lies in two windows.
    ad.delivers("2026-04-28", "2026-05-02").delivers("2026-06-08", "2026-06-12");
    UpsertTarget target = new UpsertTarget();
    target.load(tap.select(stream).sync().succeeded());
    account.inZone(zone);

    target.load(tap.select(stream).state(target.state()).sync().succeeded());

    assertThat(target.sum(stream, "spend"))
        .isPositive()
        .isEqualTo(
            tap.select(stream).sync().records(stream).stream()
                .mapToLong(row -> (Long) row.get("spend"))
                .sum());
    assertThat(target.state().findValue("former_timezone")).isNull();
  }

  @Test
  void newlySelectedMetricIsReadFromTheStartDate() {
    ad.spends("2026-04-02", 1).on("2026-04-02").set("swipes", 7);

    TapRun second = after(with("spend").sync().succeeded(), with("spend", "swipes"));

    assertThat(rows(second, DAILY, "spend", "swipes")).containsExactly("1 7");
    assertThat(after(second, with("spend", "swipes")).records(DAILY)).isEmpty();
  }

  @Test
  void deselectedMetricCostsNoNewRead() {
    ad.spends("2026-04-02", 1);

    assertThat(after(with("spend", "swipes").sync().succeeded(), with("spend")).records(DAILY))
        .isEmpty();
  }

  @Test
  void turningOmitEmptyOffBringsTheEmptyRows() {
    TapRun second = after(daily.sync().succeeded(), daily.set("omit_empty", false));

    assertThat(spend(second)).hasSize(2 * 81).contains("idle 2026-04-01 0");
  }

  @Test
  void reportThatLosesItsDimensionIsReadAnew() {
    ad.spends("2026-04-02", 900);
    TapRun first = report("country").sync().succeeded();

    assertThat(rows(after(first, report("")), "mine", "date", "spend"))
        .containsExactly("2026-04-02 900");
  }

  @Test
  void recordLimitMovesNoBookmarkAndSendsNoZeros() {
    ad.spends("2026-06-01", 1).spends("2026-06-02", 2).spends("2026-06-03", 3);
    TapRun first = daily.sync().succeeded();
    world.setNow("2026-06-21T12:00:00Z");

    TapRun limited = after(first, daily.set("record_limit", 2));

    assertThat(spend(limited)).containsExactly("d1 2026-06-01 1", "d1 2026-06-02 2");
    assertThat(limited.lastState()).isEqualTo(first.lastState());
    assertThat(daily.set("record_limit", 99).sync().lastState().get("bookmarks")).isEmpty();
  }

  @Test
  void bookmarkFromAClockThatRanAheadDoesNotStopTheStream() {
    world.setNow("2027-06-20T12:00:00Z");
    TapRun ahead = daily.sync().succeeded();
    world.setNow("2026-06-20T12:00:00Z");
    ad.spends("2026-06-19", 4);

    TapRun next = after(ahead, daily);

    assertThat(spend(next)).containsExactly("d1 2026-06-19 4");
    assertThat(daysRead(bookmark(next))).isEqualTo("2026-04-01 to 2026-06-20");
  }

  /** The conversions come long before the days of any ledger, and after the last impression. */
  private TapRun runWithLateConversions(Tap first) {
    for (int number = 0; number < 20; number++) {
      account.campaign("c2").ad("late" + number).delivers("2026-04-02", "2026-04-04");
    }
    TapRun run = first.sync().succeeded();
    assertThat(run.records(DAILY))
        .anyMatch(
            row -> row.get("impressions").equals(0L) && (Long) row.get("conversion_purchases") > 0);
    return run;
  }

  private long purchasesWithinADay() {
    return snap.oracle()
        .stats(account)
        .daily("2026-04-01", "2026-06-20")
        .attribution("1_DAY", "1_DAY", "conversion")
        .sum("conversion_purchases");
  }

  private static long purchases(TapRun run) {
    return run.records(DAILY).stream()
        .mapToLong(row -> (Long) row.get("conversion_purchases"))
        .sum();
  }

  private Tap with(String... columns) {
    return tap.catalog(Catalogs.selecting(List.of(DAILY), List.of(columns)));
  }

  private Tap report(String dimension) {
    return tap.select("mine")
        .set(
            "reports",
            List.of(
                Map.of(
                    "name",
                    "mine",
                    "level",
                    "ad",
                    "granularity",
                    "DAY",
                    "dimension",
                    dimension,
                    "metrics",
                    List.of("spend"))));
  }
}
