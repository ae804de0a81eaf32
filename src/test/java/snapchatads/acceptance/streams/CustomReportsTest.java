package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.TestSnap;

/** The settings {@code reports} and {@code extra_metrics}. */
final class CustomReportsTest {
  private static final String FIRST = "2026-03-07";
  private static final String LAST = "2026-03-09";

  private final TestSnap snap =
      TestSnap.start(new WorldPlan().now("2026-03-11T11:30:00Z").perAccount(2, 2, 3).ageDays(40));
  private final Oracle oracle = snap.oracle();
  private final Tap tap = Tap.on(snap).startDate(FIRST).endDate(LAST);

  @AfterEach
  void stop() {
    snap.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ad_account | TOTAL    |                    |
          ad_account | HOUR     |                    | swipes spend
          ad_account | DAY      | country            |
          campaign   | TOTAL    |                    | uniques frequency total_reach
          campaign   | LIFETIME | country            |
          campaign   | DAY      | gender             | spend swipe_up_percent
          ad_squad   | HOUR     |                    | paid_impressions conversion_purchases
          ad_squad   | TOTAL    | country,os         |
          ad_squad   | LIFETIME | age                |
          ad         | DAY      | lifestyle_category |
          ad         | TOTAL    | product_topk       |
          ad         | LIFETIME |                    | conversion_purchases_sk_ad_network_total spend
          """)
  void everyCellOfAReportIsTheSimulators(
      String level, String granularity, String dimension, String metrics) {
    Oracle.OracleQuery query = oracle.stats(ExpectedCells.LEVELS.get(level));
    switch (granularity) {
      case "HOUR" -> query.hourly(FIRST, LAST);
      case "DAY" -> query.daily(FIRST, LAST);
      case "TOTAL" -> query.total(FIRST, LAST);
      default -> {}
    }
    if (dimension != null) {
      query.by(dimension);
    }

    TapRun run = withReport(level, granularity, dimension, metrics).sync().succeeded();

    ExpectedCells.assertEqual(run.records("mine"), oracle, query);
    if (metrics != null) {
      assertThat(Catalogs.columns(run.schema("mine")).stream().filter(oracle::isMetric))
          .containsExactly(metrics.split(" ", -1));
    }
  }

  @Test
  void twoAttributionsLoadSideBySide() {
    Map<String, String> report =
        Map.of(
            "name",
            "strict",
            "level",
            "ad",
            "granularity",
            "DAY",
            "swipe_up_attribution_window",
            "1_DAY",
            "view_attribution_window",
            "1_HOUR",
            "action_report_time",
            "impression");

    TapRun run = tap.set("reports", List.of(report)).sync().succeeded();

    ExpectedCells.assertEqual(run.records("ad_stats_daily"), oracle, dailyAds());
    ExpectedCells.assertEqual(
        run.records("strict"), oracle, dailyAds(), List.of("1_DAY", "1_HOUR", "impression"));
    assertThat(ExpectedCells.sum(run.records("strict"), "conversion_page_views"))
        .isLessThan(ExpectedCells.sum(run.records("ad_stats_daily"), "conversion_page_views"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "conversion_total_installs_sk_ad_network conversion_purchases_sk_ad_network_view"
            + " unknown_sk_ad_network_total",
        "coupon_used_local coupon_used_usd viewable_rate earned_reach",
        "conversion_page_views_swipe_up conversion_page_views_view"
            + " conversion_purchases_value_engaged_view",
        "conversion_page_views_web total_installs_app conversion_purchases_value_web",
        "conversion_ID conversion_ID_value conversion_ID_swipe conversion_ID_view"
      })
  void extraMetricsBecomeColumns(String names) {
    String customConversion = oracle.entities(EntityKind.CUSTOM_CONVERSION).get(0).id();
    String[] metrics = names.replace("ID", customConversion).split(" ", -1);

    TapRun run =
        tap.set("extra_metrics", List.of(metrics))
            .select("ad_stats_daily", "ad_account_stats_daily")
            .sync()
            .succeeded();

    assertThat(Catalogs.columns(run.schema("ad_stats_daily"))).endsWith(metrics);
    ExpectedCells.assertEqual(run.records("ad_stats_daily"), oracle, dailyAds());
    ExpectedCells.assertEqual(
        run.records("ad_account_stats_daily"),
        oracle,
        oracle.stats(EntityKind.AD_ACCOUNT).daily(FIRST, LAST));
  }

  @Test
  void aMetricThatWeDoNotKnowIsPassedOn() {
    oracle.entities(EntityKind.AD).get(0).on(FIRST).set("brand_new", 7);

    TapRun run =
        tap.set("extra_metrics", List.of("brand_new"))
            .select("ad_stats_daily", "ad_account_stats_daily")
            .sync()
            .succeeded();

    assertThat(run.records("ad_stats_daily"))
        .extracting(row -> row.get("brand_new").toString())
        .containsOnlyOnce("7");
    assertThat(Catalogs.columns(run.schema("ad_account_stats_daily"))).doesNotContain("brand_new");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ad         | HOUR | country |                            | no dimensions by the hour
          ad         | HOUR |         | uniques                    | no reach or frequency by the hour
          ad         | HOUR |         | unknown_sk_ad_network      | no SKAdNetwork metrics by the hour
          ad         | DAY  | dma     | conversion_purchases       | with the dimension dma
          ad         | DAY  | country | unknown_sk_ad_network      | with the dimension country
          ad         | DAY  | country | viewable_impressions       | with the dimension country
          ad         | DAY  | age     | conversion_123             | with the dimension age
          ad         | DAY  |         | product_impressions        | only with the dimension product_topk
          ad         | DAY  | city    |                            | is none of country, region
          ad         | DAY  |         | currency                   | not the name of a metric
          ad_account | DAY  |         | uniques                    | only spend for an account
          ad_account | DAY  |         | avg_screen_time_millis     | only spend for an account
          """)
  void whatSnapForbidsIsRefusedBeforeAnyRequest(
      String level, String granularity, String dimension, String metrics, String rule) {
    TapRun run = withReport(level, granularity, dimension, metrics).sync().exited(2);

    assertThat(run.stderr()).contains("mine", rule);
    assertThat(snap.requests()).isEmpty();
  }

  @Test
  void aReportCannotTakeAStreamsName() {
    Map<String, String> report = Map.of("name", "ads", "level", "ad", "granularity", "DAY");

    assertThat(tap.set("reports", List.of(report)).sync().exited(2).stderr())
        .contains("the name ads is taken");
  }

  private Oracle.OracleQuery dailyAds() {
    return oracle.stats(EntityKind.AD).daily(FIRST, LAST);
  }

  private Tap withReport(String level, String granularity, String dimension, String metrics) {
    Map<String, Object> report =
        new HashMap<>(Map.of("name", "mine", "level", level, "granularity", granularity));
    report.put("dimension", dimension);
    report.put("metrics", metrics == null ? null : List.of(metrics.split(" ", -1)));
    return tap.set("reports", List.of(report)).select("mine");
  }
}
