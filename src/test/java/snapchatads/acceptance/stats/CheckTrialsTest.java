package snapchatads.acceptance.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.World;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;
import snapchatads.testkit.snap.Variant;

/** If {@code check} passes, Snap takes the sync's requests. */
final class CheckTrialsTest {
  @AutoClose
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-20T12:00:00Z"));

  // Idle days are skipped on a probe, whose failure would cost nothing and which is not tried.
  private final Entity account = snap.account("a").delivers("2026-01-01", "2026-03-20");
  private final Tap tap = Tap.on(snap).startDate("2026-01-01");

  @Test
  void itSendsEachKindOfRequestThatTheSyncDoes() {
    Tap wide =
        tap.set(
                "reports",
                List.of(
                    Map.of(
                        "name",
                        "total",
                        "level",
                        "ad",
                        "granularity",
                        "TOTAL",
                        "view_attribution_window",
                        "none")))
            .set("extra_metrics", "conversion_purchases_web")
            .select("*_stats_*", "total", "creatives", "invoices");
    wide.run("check").succeeded();
    Set<String> tried = kindsOfRequests();
    snap.clearRequests();

    wide.sync().succeeded();

    assertThat(tried).containsAll(kindsOfRequests());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void itNamesARefusedMetricOnce(boolean named) {
    snap.refuse("saves", named);

    TapRun run = tap.run("check").exited(1);

    assertThat(run.stdout()).doesNotContain("Ready");
    assertThat(run.errors()).singleElement().asString().contains("saves", "exclude_metrics");
    tap.set("exclude_metrics", "saves").run("check").succeeded();
  }

  @Test
  void aMetricThatIsNotSelectedIsNotTried() {
    snap.refuse("saves", true);

    tap.catalog(
            Catalogs.of("{'stream': 'ad_stats_daily', 'schema': {'properties': {'swipes': {}}}}"))
        .run("check")
        .succeeded();
  }

  @Test
  void itNamesARefusedListOrDimension() {
    snap.when(Calls.list("creatives")).always(Fault.status(403));
    snap.when(Calls.with("report_dimension", "dma")).always(Fault.status(400));

    assertThat(
            tap.select("creatives", "ad_stats_daily", "ad_stats_daily_by_dma")
                .run("check")
                .exited(1)
                .errors())
        .satisfiesExactlyInAnyOrder(
            error -> assertThat(error).contains("creatives", "403"),
            error -> assertThat(error).contains("ad_stats_daily_by_dma", "400"));
  }

  @Test
  void adSquadsNeedOneWayThatSnapTakes() {
    snap.play(Variant.AD_SQUAD_BREAKDOWN_ON_ACCOUNT_REFUSED);
    tap.run("check").succeeded();

    snap.when(Calls.with("breakdown", "adsquad")).always(Fault.status(400));
    assertThat(tap.run("check").exited(1).errors())
        .singleElement()
        .asString()
        .contains("ad_squad_stats_daily");
  }

  @Test
  void aLargeAccountTakesFewRequestsAndIsEstimatedByItsPageSize() {
    for (int i = 0; i < 300; i++) {
      account.ad("ad" + i);
    }
    Tap smallPages = tap.set("page_size", 100);

    String report = smallPages.run("check").succeeded().stdout();
    assertThat(snap.requests(Calls.stats())).hasSizeLessThanOrEqualTo(6);
    snap.clearRequests();
    smallPages.sync().succeeded();

    Matcher estimate = Pattern.compile("about (\\d+) requests").matcher(report);
    assertThat(estimate.find()).as(report).isTrue();
    // Of the creatives, only the first pages are read.
    int made = snap.requests().size();
    assertThat(Integer.parseInt(estimate.group(1))).isBetween(made - 3, made);
  }

  private Set<String> kindsOfRequests() {
    return snap.requests().stream()
        .map(
            request -> {
              Map<String, String> parameters = new TreeMap<>(request.call().parameters());
              parameters.keySet().removeAll(List.of("start_time", "end_time", "limit", "cursor"));
              return request.path() + parameters;
            })
        .collect(Collectors.toSet());
  }
}
