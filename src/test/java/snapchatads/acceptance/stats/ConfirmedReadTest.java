package snapchatads.acceptance.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static snapchatads.demo.world.EntityKind.AD;
import static snapchatads.demo.world.EntityKind.AD_ACCOUNT;
import static snapchatads.demo.world.EntityKind.AD_SQUAD;
import static snapchatads.demo.world.EntityKind.CAMPAIGN;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.confirm.SpendDifference;
import snapchatads.demo.http.Call;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;
import snapchatads.testkit.snap.Variant;

/** A statement gives the true rows, or says which days it could not confirm. */
final class ConfirmedReadTest {
  private static final String FIRST = "2026-03-02";
  private static final String LAST = "2026-03-05";
  private static final String ADS = "SELECT id, date, spend FROM ad_stats_daily";
  private static final String BY_COUNTRY =
      "SELECT id, date, country, spend FROM ad_stats_daily_by_country";

  @AutoClose
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-20T12:00:00Z"));

  private final Entity account = snap.account("a").createdOn("2025-01-01");
  private final Map<String, String> settings =
      new HashMap<>(Map.of("start_date", FIRST, "end_date", LAST));

  @BeforeEach
  void sixAdsDeliver() {
    for (int i = 0; i < 6; i++) {
      account.campaign("c" + i % 2).adSquad("s" + i % 3 + i % 2).ad("ad" + i);
    }
    account.delivers(FIRST, LAST);
  }

  static Stream<Arguments> liesAtEachLevel() {
    return Stream.concat(
            Fault.emptyShapes().stream(),
            Stream.of(Fault.shortened(), Fault.zeroed(), Fault.shiftedDays()))
        .flatMap(
            lie ->
                Stream.of(AD_ACCOUNT, CAMPAIGN, AD_SQUAD, AD)
                    .map(level -> Arguments.of(lie, level)));
  }

  @ParameterizedTest
  @MethodSource("liesAtEachLevel")
  void aLieToldOnceChangesNoRow(Fault lie, EntityKind level) throws SQLException {
    snap.when(Calls.statsOf(level)).once(lie);

    StatsAnswer answer = ask("SELECT id, date, spend, impressions FROM " + table(level));

    assertThat(answer.warnings()).isEmpty();
    assertThat(answer.rows())
        .containsExactlyInAnyOrderElementsOf(truth(level, "spend", "impressions"));
  }

  @ParameterizedTest
  @MethodSource("liesAtEachLevel")
  void aLieThatLastsIsReportedAndGivesNoRowOfZeros(Fault lie, EntityKind level)
      throws SQLException {
    settings.put("omit_empty", "false");
    snap.when(Calls.statsOf(level)).always(lie);

    StatsAnswer answer = ask("SELECT id, date, spend, impressions FROM " + table(level));

    List<String> reported =
        answer.differences().stream().map(day -> day.date().toString()).toList();
    Predicate<String> unreported = row -> reported.stream().noneMatch(row::contains);
    assertThat(answer.rows())
        .noneMatch(row -> row.contains(" 0 "))
        .filteredOn(unreported)
        .containsExactlyInAnyOrderElementsOf(
            truth(level, "spend", "impressions").stream().filter(unreported).toList());
  }

  @Test
  void anAccountsRowsAreWithheldWhileItsCampaignsAreEmpty() throws SQLException {
    snap.when(Calls.statsOf(CAMPAIGN)).always(Fault.empty());

    for (String table : List.of("ad_account_stats_daily", "ad_account_stats_hourly")) {
      StatsAnswer answer = ask("SELECT spend, impressions FROM " + table);

      assertThat(answer.rows()).isEmpty();
      assertThat(answer.differences()).hasSize(4);
    }
  }

  @Test
  void anAccountsHoursAreHeldAgainstItsDays() throws SQLException {
    snap.when(Calls.with("granularity", "HOUR")).always(Fault.zeroed());

    assertThat(ask("SELECT spend FROM ad_account_stats_hourly").differences()).hasSize(4);
  }

  @Test
  void aWitnessThatFallsEmptyConfirmsNoEmptyReply() throws SQLException {
    snap.when(Calls.breakdown()).always(Fault.empty());
    snap.when(Calls.statsOf(AD_ACCOUNT)).after(1).always(Fault.zeroed());

    assertThat(ask(ADS).differences()).hasSize(4);
  }

  @Test
  void aSecondAnswerThatIsAsEmptyAsTheWitnessDoesNotWin() throws SQLException {
    snap.when(Calls.statsOf(AD)).after(1).always(Fault.zeroed());
    snap.when(Calls.statsOf(AD_ACCOUNT)).always(Fault.empty());

    StatsAnswer answer = ask(ADS);

    assertThat(answer.differences()).hasSize(4);
    assertThat(answer.rows()).containsExactlyInAnyOrderElementsOf(truth(AD, "spend"));
  }

  @Test
  void daysWithoutSpendAreMendedWithTheOthers() throws SQLException {
    settings.putAll(Map.of("start_date", "2026-03-01", "end_date", "2026-03-09"));
    account.ad("ad0").on("2026-03-01").set("conversion_purchases", 2);
    String sql = "SELECT id, date, spend, conversion_purchases FROM ad_stats_daily";
    List<String> healthy = ask(sql).rows();

    for (Fault lie : List.of(Fault.empty(), Fault.shiftedDays())) {
      snap.when(Calls.breakdown()).once(lie);
      assertThat(ask(sql).rows())
          .contains("ad0 2026-03-01 0 2")
          .containsExactlyInAnyOrderElementsOf(healthy);
    }
  }

  @Test
  void aReportWithoutSpendIsConfirmedToo() throws SQLException {
    report("'level': 'ad', 'granularity': 'DAY', 'metrics': ['swipes']");
    snap.when(Calls.breakdown()).once(Fault.shortened());

    assertThat(ask("SELECT id, date, swipes FROM own").rows())
        .containsExactlyInAnyOrderElementsOf(truth(AD, "swipes"));
  }

  @Test
  void theWitnessIsPlainAndCostsOneRequest() throws SQLException {
    ask("SELECT spend FROM sys_account_days UNION ALL SELECT spend FROM sys_account_days");

    assertThat(snap.requests(Calls.stats()))
        .extracting(request -> request.call().parameters())
        .containsExactly(
            Map.of(
                "granularity",
                "DAY",
                "fields",
                "spend",
                "start_time",
                FIRST + "T00:00:00",
                "end_time",
                "2026-03-06T00:00:00"));
  }

  @Test
  void theWitnessIsAskedAgainAfterAReplyWithoutAList() throws SQLException {
    snap.when(Calls.stats()).once(Fault.missingKey());

    assertThat(ask("SELECT SUM(spend) FROM sys_account_days").rows())
        .containsExactly("" + snap.oracle().stats(AD).daily(FIRST, LAST).sum("spend"));
  }

  @Test
  void theWitnessHasARowForEveryDayOfAnEmptyReply() throws SQLException {
    snap.when(Calls.stats()).always(Fault.empty());

    assertThat(ask("SELECT spend, is_final FROM sys_account_days").rows())
        .hasSize(4)
        .containsOnly("0 true");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSmallAdThatShiftsBetweenPagesIsNotLost(boolean pagesOverlap) throws SQLException {
    settings.put("page_size", "6");
    // Only the overlap gives away an ad without spend.
    account.ad("small").on(FIRST).set(pagesOverlap ? "conversion_purchases" : "spend", 1);
    snap.when(Calls.breakdown().and(Calls.laterPage()))
        .once(
            Fault.edit(
                body -> {
                  ArrayNode ads = ((ArrayNode) body.findValue("ad")).removeAll();
                  if (pagesOverlap) {
                    ads.addObject().put("id", "ad5");
                  }
                }));

    StatsAnswer answer = ask("SELECT id, date, spend, conversion_purchases FROM ad_stats_daily");

    assertThat(answer.warnings()).isEmpty();
    assertThat(answer.rows())
        .containsExactlyInAnyOrderElementsOf(truth(AD, "spend", "conversion_purchases"));
  }

  @ParameterizedTest
  @ValueSource(strings = {ADS, BY_COUNTRY})
  void shiftedPagesLoseNoRow(String sql) throws SQLException {
    settings.put("page_size", "2");
    List<String> healthy = ask(sql).rows();
    snap.when(Calls.laterPage().and(Calls.stats())).times(2, Fault.shiftedPages());

    assertThat(ask(sql).rows()).containsExactlyInAnyOrderElementsOf(healthy);
  }

  @Test
  void aFinalDayWithinTheToleranceIsNamedButNotAskedForAgain() throws SQLException {
    long spend = snap.oracle().stats(AD).daily(FIRST, FIRST).sum("spend");
    account.on(FIRST).show("spend", spend + 7);

    assertThat(ask(ADS).differences())
        .containsExactly(new SpendDifference(LocalDate.parse(FIRST), spend + 7, spend, true));
    assertThat(snap.requests(Calls.stats())).hasSize(2);
  }

  static Stream<Fault> brokenSquadBreakdowns() {
    return Stream.concat(
        Fault.emptyShapes().stream(),
        Stream.of(Fault.shortened(), Fault.error(200, "E1004", "Invalid breakdown")));
  }

  @ParameterizedTest
  @MethodSource("brokenSquadBreakdowns")
  void adSquadsAreReadByCampaignFromThenOn(Fault fault) throws SQLException {
    Predicate<Call> ofAccount =
        Calls.statsOf(AD_SQUAD).and(call -> call.path().contains("/adaccounts/"));
    snap.when(ofAccount).always(fault);

    StatsAnswer answer =
        ask(
            "SELECT id, date, spend FROM ad_squad_stats_daily"
                + " UNION ALL SELECT id, date, spend FROM ad_squad_stats_hourly WHERE spend < 0");

    assertThat(answer.warnings()).isEmpty();
    assertThat(answer.rows()).containsExactlyInAnyOrderElementsOf(truth(AD_SQUAD, "spend"));
    assertThat(snap.requests(ofAccount))
        .isNotEmpty()
        .allMatch(request -> request.parameter("granularity").equals("DAY"));
  }

  @Test
  void deletedAdsAreAskedForOnlyInActiveCampaignsAndUntilTheDaysAgree() throws SQLException {
    snap.play(Variant.DELETED_ENTITIES_LEFT_OUT_OF_BREAKDOWNS);
    account.ad("ad1").delete();
    for (int i = 0; i < 20; i++) {
      account.campaign("idle").ad("a-gone" + i).delete();
      account.campaign("c0").ad("z-gone" + i).delete();
    }

    assertThat(ask(ADS).rows()).containsExactlyInAnyOrderElementsOf(truth(AD, "spend"));
    assertThat(snap.requests(call -> call.path().startsWith("/v1/ads/")))
        .extracting(TestSnap.LoggedRequest::path)
        .containsExactly("/v1/ads/ad1/stats");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ADS,
        BY_COUNTRY,
        ADS + " WHERE campaign_id = 'c1'",
        "SELECT id, spend FROM ad_stats_lifetime"
      })
  void aDeletedAdThatBreakdownsLeaveOutIsFound(String sql) throws SQLException {
    account.ad("ad1").delete();
    List<String> healthy = ask(sql).rows();
    snap.play(Variant.DELETED_ENTITIES_LEFT_OUT_OF_BREAKDOWNS);

    assertThat(ask(sql).rows())
        .anyMatch(row -> row.startsWith("ad1"))
        .containsExactlyInAnyOrderElementsOf(healthy);
  }

  @Test
  void aDriftingTodayStartsNoSearchAmongDeletedAds() throws SQLException {
    snap.play(Variant.IDLE_ENTITIES_LEFT_OUT).world().setNow(LAST + "T22:00:00Z");
    account.on(LAST).show("spend", 999_000_000_000L);
    for (int i = 0; i < 50; i++) {
      account.ad("gone" + i).delete();
    }

    assertThat(ask(ADS).differences())
        .extracting("date", "isFinal")
        .containsExactly(tuple(LocalDate.parse(LAST), false));
    assertThat(snap.requests(Calls.stats())).hasSizeLessThan(10);
  }

  @Test
  void anEmptySplitIsAskedForAgainAndThenReported() throws SQLException {
    List<String> healthy = ask(BY_COUNTRY).rows();
    Predicate<Call> split = Calls.with("report_dimension", "country");
    snap.when(split).once(Fault.empty());
    assertThat(ask(BY_COUNTRY).rows()).containsExactlyInAnyOrderElementsOf(healthy);

    snap.when(split).always(Fault.zeroed());
    assertThat(ask(BY_COUNTRY).differences())
        .hasSize(4)
        .allMatch(day -> day.isFinal() && day.streamSpend() == 0);
  }

  @Test
  void aSplitIsRightlyEmptyUnder30ImpressionsAndBefore2020() throws SQLException {
    account.createdOn("2019-01-01");
    account.ad("ad0").on("2026-03-07").set("spend", 5_000_000).set("impressions", 29);
    account.ad("ad0").on("2019-12-30").set("spend", 5_000_000).set("impressions", 3000);
    snap.when(Calls.with("report_dimension", "country")).always(Fault.empty());

    for (String day : List.of("2026-03-07", "2019-12-30")) {
      settings.putAll(Map.of("start_date", day, "end_date", day));
      assertThat(ask(BY_COUNTRY).warnings()).isEmpty();
    }
  }

  @Test
  void productsAreExpectedOfDynamicAdsAlone() throws SQLException {
    report("'level': 'campaign', 'granularity': 'DAY', 'dimension': 'product_topk'");
    snap.when(Calls.with("report_dimension", "product_topk")).always(Fault.empty());
    assertThat(ask("SELECT * FROM own").warnings()).isEmpty();

    account.ad("ad0").set("render_type", "DYNAMIC");
    assertThat(ask("SELECT * FROM own").differences()).hasSize(4);
  }

  @Test
  void marketAreasWereOnceOnlyForTheUnitedStates() throws SQLException {
    snap.when(Calls.with("report_dimension", "dma")).always(Fault.empty());
    assertThat(ask("SELECT * FROM ad_stats_daily_by_dma").differences()).hasSize(4);

    settings.put("end_date", FIRST);
    account.on(FIRST).withdraw("us");
    assertThat(ask("SELECT * FROM ad_stats_daily_by_dma").warnings()).isEmpty();
  }

  @Test
  void theValueUnknownAndNoValueBecomeOneRow() throws SQLException {
    settings.put("end_date", FIRST);
    snap.when(Calls.with("report_dimension", "country"))
        .always(
            Fault.edit(
                body -> {
                  ArrayNode rows = ((ArrayNode) body.findValue("dimension_stats")).removeAll();
                  rows.addObject().put("country", "unknown").put("spend", 5).put("uniques", 2);
                  rows.addObject().put("country", "de").put("spend", 1).put("uniques", 1);
                  rows.addObject().put("spend", 7).put("uniques", 3);
                }));

    assertThat(ask("SELECT id, country, spend, uniques FROM ad_stats_daily_by_country").rows())
        .filteredOn(row -> row.startsWith("ad0"))
        .containsExactlyInAnyOrder("ad0 de 1 1", "ad0 unknown 12 null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TOTAL", "LIFETIME"})
  void totalsAreOneDifferenceThatIsFinalOnlyIfTheyAreEmpty(String granularity) throws SQLException {
    report("'level': 'ad', 'granularity': '" + granularity + "', 'metrics': ['spend']");
    assertThat(ask("SELECT * FROM own").warnings()).isEmpty();

    snap.when(Calls.breakdown())
        .always(Fault.edit(body -> ((ArrayNode) body.findValue("ad")).remove(0)));
    assertThat(ask("SELECT * FROM own").differences()).extracting("isFinal").containsExactly(false);

    snap.heal().when(Calls.breakdown()).always(Fault.empty());
    assertThat(ask("SELECT * FROM own").differences())
        .extracting("accountSpend", "streamSpend", "isFinal")
        .containsExactly(tuple(snap.oracle().stats(AD).sum("spend"), 0L, true));
  }

  static Stream<Arguments> brokenProbes() {
    Predicate<Call> totals = Calls.with("granularity", "TOTAL");
    return Stream.of(
        Arguments.of(totals.and(Calls.breakdown()), Fault.empty()),
        Arguments.of(totals.and(Calls.breakdown().negate()), Fault.zeroed()),
        Arguments.of(totals, Fault.empty()),
        Arguments.of(totals, Fault.status(403)),
        Arguments.of(totals, Fault.status(500)));
  }

  @ParameterizedTest
  @MethodSource("brokenProbes")
  void noDayIsSkippedOnAProbeThatLiesOrFails(Predicate<Call> calls, Fault fault)
      throws SQLException {
    settings.put("start_date", "2025-01-01");
    account.ad("ad0").spends("2025-02-03", 5_000_000);
    snap.when(calls).always(fault);

    assertThat(ask(ADS).rows()).contains("ad0 2025-02-03 5000000");
    assertThat(snap.requests(calls)).as("for 15 windows").hasSizeLessThan(20);
  }

  private void report(String keys) {
    settings.put("reports", ("[{'name': 'own', " + keys + "}]").replace('\'', '"'));
  }

  private StatsAnswer ask(String sql) throws SQLException {
    return StatsAnswer.of(snap, settings, sql);
  }

  private static String table(EntityKind level) {
    return level.name().toLowerCase(Locale.ROOT) + "_stats_daily";
  }

  private List<String> truth(EntityKind level, String... metrics) {
    return snap.oracle().stats(level).daily(FIRST, LAST).metrics(metrics).stream()
        .map(
            row ->
                row.id()
                    + " "
                    + row.date()
                    + Stream.of(metrics)
                        .map(metric -> " " + row.count(metric))
                        .collect(Collectors.joining()))
        .toList();
  }
}
