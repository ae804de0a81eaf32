package snapchatads.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static snapchatads.acceptance.faults.Scene.AD_STATS;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** A 200 that holds something unexpected gives exact rows or an error, and never fewer rows. */
class OddRepliesTest {
  private static final String DAY = "'start_time':'2026-03-08T00:00:00-08:00'";

  @AutoClose private final Scene scene = new Scene("a");
  private final TestSnap snap = scene.snap;
  private final Tap tap = scene.tap().select(AD_STATS);

  static Stream<Arguments> senselessItems() {
    return Stream.of(
        arguments("{}", "neither an id nor numbers"),
        arguments("{'message':'Try later'}", "neither an id nor numbers"),
        arguments("{'id':'a','error_code':'E1000','debug_message':'Shard down'}", "Shard down"),
        arguments("{'id':'a','error':{'code':13}}", "an error inside an item"),
        arguments("{'id':'other','breakdown_stats':{}}", "numbers of other in place of a"),
        arguments("{'id':'a','timeseries':[" + bucket("1") + "]}", "ignored the breakdown by ad"),
        arguments("{'id':'a','breakdown_stats':{'campaign':[{'id':'c'}]}}", "not asked for"),
        arguments("{'id':'a','breakdown_stats':[]}", "[ at /timeseries_stats/0"),
        arguments("{'id':'a','paging':'more'}", "more at /timeseries_stats/0"),
        arguments("{'id':'a','paging':{'next_link':{'cursor':2}}}", "/paging/next_link"),
        arguments(ad("'sub_request_status':'ERROR','sub_request_error_reason':'Gone'"), "Gone"),
        arguments(ad("'stats':{'spend':1}"), "another shape"),
        arguments(ad("'granularity':'HOUR'"), "granularity HOUR in place of DAY"),
        arguments(
            ad("'timeseries':[{" + DAY + ",'dimension_stats':[{'spend':1}]}]"), "another shape"),
        arguments(ad("'timeseries':[{" + DAY + ",'error':'Timeout'}]"), "Timeout"),
        arguments(ad("'timeseries':[{" + DAY + ",'stats':{'error':'Timeout'}}]"), "Timeout"),
        arguments(ad("'timeseries':[{'start_time':'March','stats':{}}]"), "\"March\" for a time"),
        arguments(ad("'timeseries':[" + bucket("1") + "," + bucket("2") + "]"), "two rows"),
        arguments(ad("'id':''"), "an entity with no id"),
        arguments(spend("12.5"), "12.5 for spend, which should be a whole number"),
        arguments(spend("9223372036854775808"), "9223372036854775808 for spend"),
        arguments(spend("1e999999999"), "for spend"),
        arguments(spend("'n/a'"), "n/a for spend"),
        arguments(spend("true"), "true for spend"),
        arguments(spend("{'micro':5}"), "an object or array for spend"));
  }

  @ParameterizedTest
  @MethodSource("senselessItems")
  void aSenselessItemIsAnErrorAndNoEmptyResult(String item, String said) {
    snap.when(Calls.breakdown()).always(replyWith(item));

    TapRun run = tap.sync().exited(1);

    assertThat(run.errors()).singleElement().asString().contains(AD_STATS, "(a)", said, "r-1");
    assertThat(UpsertedRows.of(run)).isEmpty();
    assertThat(UpsertedRows.hasBookmark(run, AD_STATS, "a")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{'id':'a','error_code':'E1000'}", "{'error_code':'E9001'}"})
  void aSenselessItemIsAskedForAgain(String item) {
    snap.when(Calls.breakdown()).once(replyWith(item));

    scene.assertWhole(tap.sync().succeeded(), "a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id':'a'}",
        "{'id':'a','breakdown_stats':null,'error':null}",
        "{'breakdown_stats':{'ad':[{'id':'idle'}]}}"
      })
  void anEntityWithoutNumbersIsEmpty(String item) {
    snap.when(Calls.breakdown()).always(replyWith(item));

    assertThat(UpsertedRows.of(syncAtOddsWithTheAccount())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "9007199254740993",
        "'9007199254740993'",
        "9007199254740993.0",
        "9.007199254740993e15"
      })
  void aWholeNumberInAnySpellingKeepsEveryDigit(String written) {
    snap.when(Calls.breakdown()).always(replyWith(spend(written)));

    assertThat(UpsertedRows.spendIn(syncAtOddsWithTheAccount(), AD_STATS))
        .containsExactly("x 2026-03-08 9007199254740993");
  }

  @Test
  void anAccountWhoseStatsHaveNoListHasNoRows() {
    snap.when(Calls.stats()).always(Fault.missingKey());

    assertThat(UpsertedRows.of(tap.sync().succeeded())).isEmpty();
    assertThat(snap.requests(Calls.breakdown()))
        .map(sent -> sent.call().url())
        .doesNotHaveDuplicates();
  }

  @Test
  void theEngagedViewWindowIsNeverSent() {
    tap.set("extra_metrics", "conversion_purchases_engaged_view").sync().succeeded();

    assertThat(snap.requests(Calls.stats()))
        .isNotEmpty()
        .allMatch(sent -> !sent.call().url().contains("engaged_view_attribution_window"));
  }

  @Test
  void anEntityWhoseDaysSpanTwoPagesKeepsThemAll() {
    String first = spend("1").replaceFirst("\\{", "{'paging':{'next_link':'?cursor=2'},");
    snap.when(Calls.laterPage()).always(replyWith(spend("2").replace("03-08", "03-07")));
    snap.when(Calls.breakdown())
        .always(replyWith(first.replace("'id':'x'", "'id':'x','paging':{}")));

    assertThat(UpsertedRows.spendIn(syncAtOddsWithTheAccount(), AD_STATS))
        .containsExactly("x 2026-03-07 2", "x 2026-03-08 1");
  }

  @Test
  void aDimensionValueThatIsNoTextIsAnError() {
    snap.when(Calls.breakdown())
        .always(
            replyWith(
                ad(
                    "'timeseries':[{"
                        + DAY
                        + ",'dimension_stats':[{'country':{'code':'de'},'spend':1}]}]")));
    Map<String, String> report =
        Map.of("name", "own", "level", "ad", "granularity", "DAY", "dimension", "country");

    TapRun run = scene.tap().set("reports", List.of(report)).select("own").sync().exited(1);

    assertThat(run.errors()).singleElement().asString().contains("an object or array for country");
  }

  @Test
  void anEntitysValueOfAnotherTypeIsKeptInOtherFieldsWithAWarning() {
    snap.account("a").campaign("odd").setJson("daily_budget_micro", "12.5");

    TapRun run = scene.tap().select("campaigns").sync().succeeded();

    assertThat(run.records("campaigns"))
        .filteredOn(row -> row.get("id").equals("odd"))
        .extracting("daily_budget_micro", "other_fields")
        .containsExactly(tuple(null, "{\"daily_budget_micro\":12.5}"));
    assertThat(run.warnings()).singleElement().asString().contains("daily_budget_micro");
  }

  /** An invented reply cannot add up to the account's spend, but nothing else may be wrong. */
  private TapRun syncAtOddsWithTheAccount() {
    TapRun run = tap.sync().exited(3);
    assertThat(run.errors()).singleElement().asString().contains("differs from Snap's figure");
    return run;
  }

  private static String bucket(String spend) {
    return "{" + DAY + ",'stats':{'spend':" + spend + "}}";
  }

  private static String spend(String written) {
    return ad("'timeseries':[" + bucket(written) + "]");
  }

  private static String ad(String fields) {
    return "{'id':'a','breakdown_stats':{'ad':[{'id':'x'," + fields + "}]}}";
  }

  /** Single quotes stand for double ones. */
  private static Fault replyWith(String item) {
    String body =
        "{'request_status':'SUCCESS','request_id':'r-1','timeseries_stats':"
            + ("[{'sub_request_status':'SUCCESS','timeseries_stat':" + item + "}]}");
    return Fault.reply(200, "application/json", body.replace('\'', '"'));
  }
}
