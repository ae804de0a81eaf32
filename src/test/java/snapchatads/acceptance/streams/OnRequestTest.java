package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import snapchatads.demo.http.Call;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.StreamsOnRequest;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.TestSnap;

final class OnRequestTest {
  @AutoClose
  private final TestSnap snap =
      TestSnap.start(
          new WorldPlan().now("2026-03-10T11:30:00Z").perAccount(2, 6, 12).ageDays(3).eventful());

  private final Tap tap = Tap.on(snap);
  private final List<String> onRequest = StreamsOnRequest.names();

  @Test
  void discoveryListsOnlyThoseThatAreNamed() {
    assertThat(onRequest).contains("change_logs", "ad_squad_estimates", "audience_insights");
    assertThat(Catalogs.streams(tap.discover())).doesNotContainAnyElementsOf(onRequest);

    for (Tap naming :
        List.of(
            tap.set("extra_streams", "Change_Logs"),
            tap.select("*", "change_logs"),
            tap.set("table", "change_logs"))) {
      JsonNode catalog = naming.discover();
      assertThat(Catalogs.streams(catalog))
          .filteredOn(onRequest::contains)
          .containsExactly("change_logs");
      assertThat(
              Catalogs.metadata(Catalogs.entry(catalog, "change_logs"), "")
                  .get("selected")
                  .asBoolean())
          .isTrue();
    }
  }

  @Test
  void theExactNameWorksWithoutTheSetting() {
    String stream = "ad_squad_estimates";
    JsonNode saved = tap.select(stream).discover();

    for (Tap naming :
        List.of(tap.select(stream), tap.options("--table", stream), tap.catalog(saved))) {
      TapRun run = naming.sync().succeeded();
      assertThat(run.streams()).containsExactly(stream);
      assertThat(run.records(stream)).isNotEmpty();
    }
  }

  @Test
  void extraStreamsJoinTheDefaultsAndNoOtherSelection() {
    Tap extra = tap.set("extra_streams", List.of("ad_squad_estimates", "pixels"));

    assertThat(extra.sync().succeeded().streams())
        .contains("ad_squad_estimates", "pixels", "campaigns");
    assertThat(extra.select("ads").sync().succeeded().streams()).containsExactly("ads");
    TapRun byPattern = extra.select("ad_squad_e*", "ad_squad_estimates").sync();
    assertThat(byPattern.exited(2).stderr()).contains("on request", "ad_squad_estimates");
  }

  @Test
  void aPatternThatPassesOverAnExtraStreamSaysSo() {
    TapRun run =
        tap.set("extra_streams", "audience_insights").select("audience_*").sync().succeeded();

    assertThat(run.streams()).containsExactly("audience_segments");
    assertThat(run.warnings()).singleElement().asString().contains("audience_insights");
  }

  @Test
  void aWrongNameGetsTheRightOne() {
    assertThat(tap.select("change_log").sync().exited(2).stderr()).contains("change_logs");
    assertThat(tap.select("history").sync().exited(2).stderr()).contains("change_logs");
    assertThat(tap.set("extra_streams", "chang_logs").run("--discover").exited(2).stderr())
        .contains("extra_streams", "change_logs");
    assertThat(tap.set("extra_streams", "change_*").sync().exited(2).stderr())
        .contains("exact name");
  }

  @Test
  void everyPatternCostsNoRequestForEachEntityAndBringsNoPersonalData() {
    TapRun run = tap.select("*").sync().succeeded();

    assertThat(run.streams()).doesNotContainAnyElementsOf(onRequest);
    assertThat(run.streams())
        .filteredOn(stream -> Catalogs.columns(run.schema(stream)).contains("email"))
        .containsExactly("members", "funding_sources");
    assertThat(snap.requests())
        .allMatch(each -> each.call().method().equals("GET"))
        .noneMatch(
            each ->
                each.path()
                    .matches("/v1/(ads|creatives|media)/.*|.*(changelogs|_estimate|_v2|_report)"));
    // Two domains of each of two pixels, their scores, the templates and one ad squad's geos. Apps
    // and feeds are shared.
    Predicate<Call> further =
        call ->
            call.path()
                .matches(
                    ".*/(pixels/[^/]+/stats|event_quality_scores|feed_uploads|dynamic_templates|targeting_specs)");
    assertThat(snap.requests(further)).hasSizeBetween(2 * 8, 2 * 11);
  }

  @Test
  void checkTellsWhatEachCostsWithoutAskingForIt() {
    String report = tap.select("campaigns").run("check").succeeded().stdout();

    assertThat(snap.requests())
        .noneMatch(each -> each.path().matches(".*(changelogs|_estimate|_v2|_report|_insights)"));
    onRequest.forEach(stream -> assertThat(report).containsPattern(stream + " +no +[1-9]"));
    for (String stream : List.of("change_logs", "ad_squad_estimates", "audience_insights")) {
      snap.clearRequests();
      tap.select(stream).sync().succeeded();
      int made =
          snap.requests(call -> call.path().matches(".*(changelogs|_estimate|_v2|_insights)"))
              .size();
      assertThat(report).containsPattern(stream + " +no +" + made + " ");
    }
  }
}
