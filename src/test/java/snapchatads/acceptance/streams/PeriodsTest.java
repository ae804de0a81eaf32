package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Sql;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.UpsertTarget;
import snapchatads.testkit.load.LoadedFolder;
import snapchatads.testkit.load.LoadedRows;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresServer;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.TestSnap;
import snapchatads.testkit.snap.Variant;

/** Reports by {@code WEEK} and {@code MONTH}. The start date and today are Wednesdays. */
final class PeriodsTest {
  private static final String START = "2026-01-14";
  private static final Map<String, String> STREAMS = Map.of("weeks", "WEEK", "months", "MONTH");

  private final World world = World.empty().setNow("2026-04-15T20:00:00Z");
  private final Entity account =
      world.account("a1").inZone("America/Los_Angeles").createdOn("2020-06-01");
  private final Entity steady =
      account.campaign("c1").ad("d1").delivers("2025-12-20", "2026-06-30");
  private final Entity brief = account.campaign("c2").ad("d2").delivers("2026-03-31", "2026-04-01");

  @AutoClose private final TestSnap snap = TestSnap.start(world).play(Variant.FUTURE_END_REFUSED);

  private final UpsertTarget target = new UpsertTarget();
  private final Tap unselected =
      Tap.on(snap)
          .startDate(START)
          .set("reports", List.of(report("weeks", "ad", "WEEK"), report("months", "ad", "MONTH")));
  private final Tap tap = unselected.select("weeks", "months");

  @ParameterizedTest
  @CsvSource({
    "ad_account, WEEK,",
    "ad_account, MONTH, country",
    "campaign, MONTH,",
    "ad_squad, WEEK,",
    "ad, WEEK, country",
    "ad, MONTH,"
  })
  void everyCellIsSnapsTotalForTheWholePeriod(String level, String granularity, String dimension) {
    Map<String, String> report = report("mine", level, granularity);
    report.put("dimension", dimension);
    Oracle.OracleQuery truth =
        snap.oracle().stats(ExpectedCells.LEVELS.get(level)).periods(granularity, START, today());

    TapRun run = unselected.set("reports", List.of(report)).select("mine").sync().succeeded();

    assertThat(run.suitsTargets().warnings()).isEmpty();
    ExpectedCells.assertEqual(
        run.records("mine"), snap.oracle(), dimension == null ? truth : truth.by(dimension));
    assertThat(run.records("mine").get(0).containsKey("uniques"))
        .isEqualTo(!level.equals("ad_account"));
  }

  @Test
  void anEndDateInsideAPeriodLeavesItWhole() {
    TapRun run = night(tap.endDate("2026-02-11")).succeeded();

    STREAMS.forEach(
        (stream, granularity) ->
            ExpectedCells.assertEqual(
                run.records(stream),
                snap.oracle(),
                snap.oracle().stats(EntityKind.AD).periods(granularity, START, "2026-02-11")));
  }

  @Test
  void aNightReadsThePeriodsThatTheLookBackTouches() {
    night(tap).succeeded();
    world.setNow("2026-04-16T20:00:00Z");
    brief.on("2026-03-31").clear();

    TapRun run = night(tap).succeeded();

    assertThat(dates(run, "weeks"))
        .containsExactly("2026-03-16", "2026-03-23", "2026-03-30", "2026-04-06", "2026-04-13");
    assertThat(dates(run, "months")).containsExactly("2026-03-01", "2026-04-01");
    assertThat(run.records("months"))
        .filteredOn(row -> row.get("spend").equals(0L))
        .singleElement()
        .extracting("id", "date", "start_time", "end_time", "is_final", "uniques")
        .containsExactly(
            "d2", "2026-03-01", "2026-03-01T08:00:00Z", "2026-04-01T07:00:00Z", true, 0L);
    assertTargetIsRight();
  }

  @Test
  void aRowIsZeroedAlthoughItsMonthBeganBeforeTheRememberedDays() {
    Entity early = account.campaign("c3").ad("d3").delivers("2026-03-25", "2026-03-25");
    night(tap).succeeded();
    early.on("2026-03-25").clear();

    night(tap).succeeded();

    assertTargetIsRight();
  }

  @Test
  void aBackfillOfOneDayReplacesItsWholePeriods() {
    Entity early = account.campaign("c3").ad("d3").delivers("2026-01-02", "2026-01-12");
    night(tap).succeeded();
    LocalDate.parse("2026-01-02")
        .datesUntil(LocalDate.parse("2026-01-13"))
        .forEach(day -> early.on(day.toString()).clear());

    TapRun run = night(tap.options("--backfill", "2026-01-15")).succeeded();

    assertThat(dates(run, "weeks")).containsExactly("2026-01-12");
    assertThat(dates(run, "months")).containsExactly("2026-01-01");
    assertTargetIsRight();
  }

  @Test
  void aPeriodThatDiffersKeepsItsRowsAndStaysDue() {
    night(tap).succeeded();
    snap.when(Calls.breakdown().and(Calls.covering("2026-03-18"))).always(Fault.empty());

    assertThat(night(tap).exited(3).errors())
        .hasSize(2)
        .anyMatch(error -> error.contains("weeks") && error.contains("2026-03-16 by -"))
        .anyMatch(error -> error.contains("months") && error.contains("2026-03-01 by -"));
    assertTargetIsRight();

    world.setNow("2026-06-20T20:00:00Z");
    night(tap).exited(3);
    snap.heal();
    TapRun healed = night(tap).succeeded();

    assertThat(dates(healed, "weeks")).startsWith("2026-03-16", "2026-05-18");
    assertThat(dates(healed, "months")).containsExactly("2026-03-01", "2026-05-01", "2026-06-01");
    assertTargetIsRight();
  }

  @Test
  void aSilentAccountKeepsItsRows() {
    night(tap).succeeded();
    snap.when(Calls.stats()).always(Fault.empty());

    assertThat(night(tap).exited(3).errors())
        .hasSize(2)
        .allMatch(error -> error.contains("outage"));
    assertTargetIsRight();
  }

  @Test
  void withdrawingAnAccountsOnlyTwoDaysIsNoOutage() {
    Entity small = world.account("a2").createdOn("2026-03-01").campaign("c9").ad("d9");
    small.delivers("2026-04-01", "2026-04-02");
    night(tap).succeeded();
    small.on("2026-04-01").clear();
    small.on("2026-04-02").clear();

    night(tap).succeeded();

    assertTargetIsRight();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Europe/Berlin", "Pacific/Kiritimati"})
  void aChangedZoneLeavesNoRowOfTheFormerOne(String zone) {
    night(tap).succeeded();
    account.inZone(zone);

    night(tap).succeeded();

    assertTargetIsRight();
  }

  @Test
  void aChangedZoneLeavesAloneThePeriodsThatAreNotRead() {
    Tap months = unselected.select("months");
    night(months).succeeded();
    account.inZone("Pacific/Kiritimati");

    TapRun run = night(months.startDate("2026-02-10").endDate("2026-02-20")).succeeded();

    assertThat(dates(run, "months")).containsExactly("2026-02-01");
    assertThat(run.records("months")).hasSize(2);
  }

  @Test
  void periodsThatBeginBefore2021HaveNoReach() {
    steady.delivers("2020-12-20", "2021-01-10");
    Tap early = tap.startDate("2020-12-30").endDate("2021-01-05");
    early.run("check").succeeded();

    TapRun run = early.sync().succeeded();

    assertThat(run.warnings()).isEmpty();
    for (String stream : STREAMS.keySet()) {
      assertThat(run.records(stream))
          .hasSize(2)
          .allMatch(row -> (Long) row.get("spend") > 0)
          .allMatch(
              row -> (row.get("uniques") == null) == row.get("date").toString().startsWith("2020"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void aFolderFollowsSnap(String format) {
    assertLoadFollowsSnap(new LoadedFolder(format));
  }

  @Test
  @NeedsPostgres
  void postgresFollowsSnap() {
    assertLoadFollowsSnap(PostgresServer.shared().newDatabase());
  }

  /** The withdrawn week lies in two months. */
  private void assertLoadFollowsSnap(LoadedRows destination) {
    try (destination) {
      List<Runnable> changes =
          List.of(
              () -> {},
              () -> List.of("2026-03-31", "2026-04-01").forEach(day -> brief.on(day).clear()),
              () -> world.setNow("2026-05-05T20:00:00Z"),
              () -> account.inZone("Pacific/Kiritimati"));
      for (Runnable change : changes) {
        change.run();
        destination.load(tap).succeeded();
        for (String stream : STREAMS.keySet()) {
          assertThat(destination.rows(stream))
              .map(
                  row ->
                      List.of(
                          row.get("id"),
                          row.get("start_time"),
                          row.get("spend"),
                          row.get("uniques")))
              .containsExactlyInAnyOrderElementsOf(truth(stream));
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          WEEK  | date = '2026-03-30'                               | 2026-03-30 | 2026-03-30
          WEEK  | date BETWEEN '2026-03-04' AND '2026-03-17'        | 2026-03-09 | 2026-03-16
          WEEK  | date IN ('2026-03-04', '2026-03-09')              | 2026-03-09 | 2026-03-09
          WEEK  | end_time > '2026-04-18 00:00:00Z'                 | 2026-04-13 | 2026-04-13
          MONTH | date < '2026-02-02'                               | 2026-01-01 | 2026-02-01
          MONTH | start_time < '2026-01-02 00:00:00Z' AND id = 'd1' | 2026-01-01 | 2026-01-01
          """)
  void aBoundInSqlReadsOnlyItsPeriods(String granularity, String bound, String first, String last)
      throws SQLException {
    world.setNow("2026-05-20T20:00:00Z");
    String settings =
        "StartDate=%s;EndDate=2026-04-15;Reports='[{\"name\":\"mine\",\"level\":\"ad\",\"granularity\":\"%s\"}]'";
    List<Oracle.OracleRow> truth =
        snap.oracle()
            .stats(EntityKind.AD)
            .periods(granularity, first, last)
            .metrics("spend", "uniques")
            .rows();

    try (Sql sql = new Sql(snap, settings.formatted(START, granularity))) {
      assertThat(sql.records("SELECT id, start_time, spend, uniques FROM mine WHERE " + bound))
          .map(
              row ->
                  List.of(
                      row.get("id"), row.get("start_time"), row.get("spend"), row.get("uniques")))
          .containsExactlyInAnyOrderElementsOf(truth.stream().map(PeriodsTest::cells).toList());
    }
    assertThat(snap.requests(Calls.asking("uniques")))
        .hasSize((int) truth.stream().map(Oracle.OracleRow::start).distinct().count());
  }

  /** From the start date, there are 14 weeks, 4 months and 4 daily windows. */
  @ParameterizedTest
  @CsvSource({"weeks, 14, 5, 5, 2", "months, 4, 5, 2, 3"})
  void aPeriodTakesOneRequestAndSharesThoseForTheAccountsDays(
      String stream, int periods, int ownSpend, int nightPeriods, int nightOwnSpend) {
    Tap one = unselected.select(stream);
    String report = one.run("check").succeeded().stdout();
    snap.clearRequests();

    night(one).succeeded();
    assertThat(snap.requests(Calls.breakdown())).hasSize(periods);
    assertThat(snap.requests(Calls.statsOf(EntityKind.AD_ACCOUNT))).hasSize(ownSpend);
    Matcher estimate = Pattern.compile("about (\\d+) requests").matcher(report);
    assertThat(estimate.find()).as(report).isTrue();
    int made = snap.requests().size();
    assertThat(Integer.parseInt(estimate.group(1))).isBetween(made - 3, made);

    snap.clearRequests();
    night(one).succeeded();
    assertThat(snap.requests(Calls.breakdown())).hasSize(nightPeriods);
    assertThat(snap.requests(Calls.statsOf(EntityKind.AD_ACCOUNT))).hasSize(nightOwnSpend);

    snap.clearRequests();
    one.select("ad_stats_daily").sync().succeeded();
    assertThat(snap.requests(Calls.statsOf(EntityKind.AD_ACCOUNT))).hasSize(ownSpend);
  }

  @Test
  void idleYearsCostFewRequests() {
    TapRun run = unselected.startDate("2021-01-04").select("weeks").sync().succeeded();

    ExpectedCells.assertEqual(
        run.records("weeks"),
        snap.oracle(),
        snap.oracle().stats(EntityKind.AD).periods("WEEK", "2025-12-01", today()));
    // Of 276 weeks, 29 touch a quarter with numbers, and only those that have some are read.
    assertThat(snap.requests(Calls.asking("uniques")))
        .hasSize(
            (int) run.records("weeks").stream().map(row -> row.get("date")).distinct().count());

    assertThat(snap.requests(Calls.stats())).hasSizeLessThan(60);
  }

  private static Map<String, String> report(String name, String level, String granularity) {
    return new HashMap<>(Map.of("name", name, "level", level, "granularity", granularity));
  }

  private TapRun night(Tap given) {
    TapRun run = given.state(target.state()).sync();
    target.load(run);
    return run;
  }

  private static List<String> dates(TapRun run, String stream) {
    return run.records(stream).stream()
        .map(row -> (String) row.get("date"))
        .distinct()
        .sorted()
        .toList();
  }

  private void assertTargetIsRight() {
    for (String stream : STREAMS.keySet()) {
      assertThat(target.rows(stream))
          .filteredOn(row -> row.get("spend").asLong() != 0)
          .map(
              row ->
                  List.<Object>of(
                      row.get("id").asText(),
                      Instant.parse(row.get("start_time").asText()),
                      row.get("spend").asLong(),
                      row.get("uniques").asLong()))
          .containsExactlyInAnyOrderElementsOf(
              truth(stream).stream().filter(row -> !row.get(2).equals(0L)).toList());
    }
  }

  private List<List<Object>> truth(String stream) {
    return snap
        .oracle()
        .stats(EntityKind.AD)
        .periods(STREAMS.get(stream), START, today())
        .metrics("spend", "uniques", "conversion_page_views", "conversion_purchases")
        .stream()
        .map(PeriodsTest::cells)
        .toList();
  }

  private static List<Object> cells(Oracle.OracleRow row) {
    return List.of(row.id(), row.start(), row.count("spend"), row.count("uniques"));
  }

  private String today() {
    return LocalDate.ofInstant(world.now(), account.zone()).toString();
  }
}
