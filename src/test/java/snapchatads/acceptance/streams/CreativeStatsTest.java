package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static snapchatads.demo.world.EntityKind.CREATIVE;
import static snapchatads.demo.world.EntityKind.MEDIA;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.http.Call;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.load.LoadedFolder;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.RawClient;
import snapchatads.testkit.snap.TestSnap;

/** Stats of what the ads show, which cost a request each and need not add up to any total. */
final class CreativeStatsTest {
  private static final String CREATIVES = "creative_stats_daily";
  private static final String FIRST = "2026-03-01";
  private static final String TODAY = "2026-03-20";
  private static final Predicate<Call> OF_CREATIVES = Calls.statsOf(CREATIVE);

  @AutoClose
  private final TestSnap snap = TestSnap.start(World.empty().setNow(TODAY + "T20:00:00Z"));

  @AutoClose private final LoadedFolder folder = new LoadedFolder("csv");

  private final Entity account = snap.account("a");
  private final Entity video = account.child(MEDIA, "video").named("Video").set("name", "Video");
  private final Entity first = ad("first").delivers("2026-03-02", "2026-03-12");
  private final Entity second = ad("second").delivers("2026-03-05", TODAY);
  private final Tap tap = Tap.on(snap).startDate(FIRST).select(CREATIVES);

  @ParameterizedTest
  @ValueSource(
      strings = {CREATIVES, "media_stats_daily", "creative_stats_lifetime", "media_stats_lifetime"})
  void everyCellIsTheSimulatorsAndNoRequestIsRefused(String stream) {
    ad("dynamic").delivers(FIRST, TODAY).partner.set("render_type", "DYNAMIC");
    ad("tile").delivers(FIRST, TODAY).partner.set("type", "PREVIEW");
    Entity still = account.child(MEDIA, "still");
    ad("late").on("2026-03-03").set("conversion_purchases", 2);
    account.ad("late").partner.set("top_snap_media_id", still.id());
    first.delete();

    TapRun run = Tap.on(snap).startDate(FIRST).select(stream).sync().succeeded();

    Oracle.OracleQuery truth = snap.oracle().stats(stream.startsWith("media") ? MEDIA : CREATIVE);
    ExpectedCells.assertEqual(
        run.records(stream),
        snap.oracle(),
        stream.endsWith("daily") ? truth.daily(FIRST, TODAY) : truth);
    assertThat(run.records(stream).get(0))
        .containsKey("swipe_up_percent")
        .doesNotContainKeys("uniques", "frequency", "campaign_id");
    assertThat(run.warnings()).isEmpty();
    assertThat(snap.requests()).allMatch(request -> request.status() == 200);
  }

  @Test
  void onlyThoseAreAskedForWhoseAdsHaveNumbersInTheWindow() {
    ad("idle");
    ad("earlier").delivers("2026-01-05", "2026-01-06");
    ad("sharing").delivers(FIRST, TODAY).partner = second.partner;

    tap.select("media_stats_daily").sync().succeeded();

    assertThat(asked(OF_CREATIVES))
        .containsExactlyInAnyOrder(first.partner.id(), second.partner.id());
    assertThat(asked(Calls.statsOf(MEDIA))).containsExactly(video.id());
  }

  @Test
  void aStoryAdHasRowsForItsSnapsToo() {
    creative("snap1");
    creative("snap2");
    second
        .partner
        .set("type", "COMPOSITE")
        .setJson("composite_properties", "{\"creative_ids\": [\"snap1\", \"snap2\"]}");

    TapRun run = tap.sync().succeeded();

    assertThat(run.records(CREATIVES))
        .extracting("id")
        .contains("snap1", "snap2", second.partner.id());
    assertIsTheTruth(run.records(CREATIVES));
  }

  @Test
  void theyAreNoPartOfTheReconciliation() {
    second.partner.set("render_type", "DYNAMIC");

    TapRun run = tap.select("ad_stats_daily").sync().succeeded();

    assertThat(run.summary().path("reconciliation").findValuesAsText("stream"))
        .containsExactly("ad_stats_daily");
  }

  @Test
  void aWithdrawnRowIsZeroedOrDeletedEvenIfItsCreativeIsNoLongerAskedFor() {
    Entity brief = ad("brief").spends("2026-03-10", 4_000_000);
    TapRun before = tap.sync().succeeded();
    folder.load(tap).succeeded();
    brief.on("2026-03-10").clear();

    TapRun after = tap.state(before.lastState()).sync().succeeded();
    folder.load(tap).succeeded();

    assertThat(after.records(CREATIVES))
        .filteredOn("id", brief.partner.id())
        .extracting("date", "spend")
        .containsExactly(tuple("2026-03-10", 0L));
    assertIsTheTruth(folder.rows(CREATIVES));
  }

  @Test
  void aCreativeThatAnAdNoLongerShowsIsFoundAmongTheOthers() {
    Entity former = second.partner;
    ad("idle");
    second.showsFrom("2026-03-15", creative("new"));

    assertThat(folder.load(tap).succeeded().warnings()).isEmpty();

    assertThat(folder.rows(CREATIVES)).extracting("id").contains(former.id(), "new");
    assertIsTheTruth(folder.rows(CREATIVES));
    assertThat(asked(OF_CREATIVES)).doesNotContain(account.ad("idle").partner.id());
  }

  static Stream<Fault> wrongReplies() {
    return Stream.of(Fault.empty(), Fault.shortened(), Fault.shiftedDays());
  }

  @ParameterizedTest
  @MethodSource("wrongReplies")
  void aFormerCreativeIsAskedForAgainAfterOneWrongReply(Fault lie) {
    String former = second.partner.id();
    second.showsFrom("2026-03-15", creative("new"));
    snap.when(call -> call.path().endsWith(former + "/stats")).once(lie);

    assertThat(folder.load(tap).succeeded().warnings()).isEmpty();

    assertIsTheTruth(folder.rows(CREATIVES));
  }

  @Test
  void aFormerCreativeIsFoundByItsLateConversionsAlone() {
    Entity late = ad("late");
    late.on("2026-03-03").set("conversion_purchases", 2);
    Entity former = late.partner;
    late.showsFrom("2026-03-04", creative("new"));

    List<Map<String, Object>> rows = tap.sync().succeeded().records(CREATIVES);

    assertThat(rows)
        .extracting("id", "spend", "conversion_purchases")
        .contains(tuple(former.id(), 0L, 2L));
  }

  @Test
  void theCreativeOfAnAdThatIsInNoListIsFoundOnItsFirstDay() {
    ad("unlisted").spends(TODAY, 4_000_000).unlist();

    assertIsTheTruth(tap.sync().succeeded().records(CREATIVES));
  }

  @Test
  void rowsStayWhenSnapNoLongerHasTheirCreativeAndTheirDaysDoNotStayDue() {
    folder.load(tap).succeeded();
    TapRun before = tap.sync().succeeded();
    List<Map<String, Object>> rows = folder.rows(CREATIVES);
    first.partner.delete();

    TapRun after = tap.state(before.lastState()).sync().succeeded();
    folder.load(tap).succeeded();

    assertThat(after.warnings())
        .singleElement()
        .asString()
        .contains(CREATIVES, "2026-03-02", "no row");
    assertThat(after.records(CREATIVES))
        .filteredOn(row -> row.get("date").toString().compareTo("2026-03-12") <= 0)
        .extracting("id")
        .containsOnly(second.partner.id());
    assertThat(withSpend(folder.rows(CREATIVES))).isEqualTo(withSpend(rows));
    assertThat(after.lastState().findValue("due_days").asText())
        .isEqualTo(before.lastState().findValue("due_days").asText());
  }

  static Stream<Fault> lies() {
    return Stream.concat(
        Fault.emptyShapes().stream(), Stream.of(Fault.zeroed(), Fault.shiftedDays()));
  }

  @ParameterizedTest
  @MethodSource("lies")
  void aLieToldOnceChangesNoRow(Fault lie) {
    snap.when(OF_CREATIVES.and(call -> call.path().contains(second.partner.id()))).once(lie);

    assertIsTheTruth(tap.sync().succeeded().records(CREATIVES));
  }

  @ParameterizedTest
  @ValueSource(strings = {"CREATIVE", "AD"})
  void repliesThatAreAllEmptyTakeNoRowAndAreReadAgain(String level) {
    Tap both = tap.select("creative_stats_lifetime");
    folder.load(both).succeeded();
    snap.when(Calls.statsOf(EntityKind.valueOf(level))).always(Fault.empty());

    TapRun run = folder.load(both).exited(3);

    assertThat(run.errors()).hasSize(2);
    assertIsTheTruth(folder.rows(CREATIVES));
    assertThat(folder.rows("creative_stats_lifetime")).hasSize(2);
  }

  @Test
  void aRefusalOfAllFailsTheStreamAndCheckSaysSo() {
    tap.run("check").succeeded();
    snap.when(OF_CREATIVES).always(Fault.status(400));

    assertThat(tap.select("ads").sync().exited(3).errors())
        .singleElement()
        .asString()
        .contains(CREATIVES, "400");
    assertThat(tap.run("check").exited(1).errors())
        .singleElement()
        .asString()
        .contains(CREATIVES, "400");
  }

  @Test
  void aRefusedMetricCostsNoOtherColumn() {
    snap.when(OF_CREATIVES.and(Calls.asking("saves"))).always(Fault.status(400));

    TapRun run = tap.sync().exited(3);

    assertThat(run.errors()).singleElement().asString().contains("saves", "exclude_metrics");
    assertThat(withSpend(run.records(CREATIVES))).isEqualTo(truth());
  }

  @Test
  void aConditionOnTheIdSavesRequestsAndChangesNoAnswer() {
    Entity former = second.partner;
    second.showsFrom("2026-03-15", creative("new"));
    String sql =
        "SELECT SUM(spend) FROM creative_stats_daily WHERE date >= '2026-03-01' AND id = '%s'";

    for (Entity creative : List.of(former, second.partner, first.partner)) {
      snap.clearRequests();
      assertThat(Tap.on(snap).run("query", sql.formatted(creative.id())).succeeded().stdout())
          .contains(Long.toString(snap.oracle().stats(creative).daily(FIRST, TODAY).sum("spend")));
    }
    assertThat(asked(OF_CREATIVES)).containsExactly(first.partner.id());
  }

  @ParameterizedTest
  @CsvSource({
    "granularity=TOTAL",
    "granularity=HOUR&start_time=2026-03-10T08:00:00Z&end_time=2026-03-10T09:00:00Z",
    "granularity=LIFETIME&fields=uniques",
    "granularity=LIFETIME&fields=attachment_frequency",
    "granularity=LIFETIME&breakdown=ad",
    "granularity=LIFETIME&report_dimension=country"
  })
  void theSimulatorRefusesWhatSnapDoesNotOffer(String parameters) {
    for (String path : List.of("/creatives/" + first.partner.id(), "/media/video")) {
      assertThat(status(path + "/stats?granularity=LIFETIME")).isEqualTo(200);
      assertThat(status(path + "/stats?" + parameters)).isEqualTo(400);
    }
  }

  @Test
  void theSimulatorHasNoStatsForSomeKinds() {
    creative("dynamic").set("render_type", "DYNAMIC");
    creative("tile").set("type", "PREVIEW");
    account.child(MEDIA, "icon").set("type", "IMAGE");

    assertThat(List.of("/creatives/dynamic", "/creatives/tile", "/media/icon"))
        .allMatch(path -> status(path + "/stats?granularity=LIFETIME") == 400);
    assertThat(status("/adaccounts/a/stats?granularity=LIFETIME&breakdown=creative"))
        .isEqualTo(400);
  }

  private int status(String path) {
    return new RawClient(snap.settings()).get(path).statusCode();
  }

  private Entity ad(String id) {
    Entity ad = account.ad(id);
    plain(ad.partner);
    return ad;
  }

  private Entity creative(String id) {
    return plain(account.child(CREATIVE, id));
  }

  private Entity plain(Entity creative) {
    return creative
        .set("type", "SNAP_AD")
        .set("render_type", "STATIC")
        .set("top_snap_media_id", video.id());
  }

  private List<String> asked(Predicate<Call> calls) {
    return snap.requests(calls).stream().map(request -> request.call().segments().get(1)).toList();
  }

  private void assertIsTheTruth(List<Map<String, Object>> rows) {
    ExpectedCells.assertEqual(
        rows, snap.oracle(), snap.oracle().stats(CREATIVE).daily(FIRST, TODAY));
  }

  private List<String> truth() {
    return snap.oracle().stats(CREATIVE).daily(FIRST, TODAY).stream()
        .map(row -> row.id() + " " + row.date() + " " + row.count("spend"))
        .sorted()
        .toList();
  }

  private static List<String> withSpend(List<Map<String, Object>> rows) {
    return rows.stream()
        .filter(row -> !row.get("spend").equals(0L))
        .map(row -> row.get("id") + " " + row.get("date") + " " + row.get("spend"))
        .sorted()
        .toList();
  }
}
