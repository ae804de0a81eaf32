package snapchatads.acceptance.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.confirm.RefusedMetricWarning;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** A metric that Snap refuses costs its own column, where it is refused, and nothing else. */
final class RefusedMetricsTest {
  private static final String DAY = "2026-03-02";

  @AutoClose
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-20T12:00:00Z"));

  private final Map<String, String> settings =
      new HashMap<>(Map.of("start_date", DAY, "end_date", DAY));

  @BeforeEach
  void twoAccountsDeliver() {
    for (String id : List.of("a", "b")) {
      snap.account(id)
          .ad("ad-" + id)
          .on(DAY)
          .set("spend", 5_000_000)
          .set("swipes", 3)
          .set("saves", 2)
          .set("shares", 1);
    }
  }

  @ParameterizedTest
  @CsvSource({"true, 6", "false, 20"})
  void itsColumnIsNullAndItIsSearchedForOnce(boolean named, int mostFurtherRequests)
      throws SQLException {
    List<String> healthy = ask("SELECT * EXCEPT (saves) FROM ad_stats_daily").rows();
    int usual = snap.requests(Calls.stats()).size();
    snap.clearRequests().refuse("saves", named);

    StatsAnswer answer = ask("SELECT * EXCEPT (saves), saves FROM ad_stats_daily");

    assertThat(answer.rows())
        .containsExactlyInAnyOrderElementsOf(healthy.stream().map(row -> row + " null").toList());
    assertThat(answer.warnings())
        .singleElement()
        .isInstanceOf(RefusedMetricWarning.class)
        .asString()
        .contains("saves", "exclude_metrics");
    assertThat(snap.requests(Calls.stats())).hasSizeLessThanOrEqualTo(usual + mostFurtherRequests);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ad_account_stats_daily", "campaign_stats_lifetime", "ad_squad_stats_daily"})
  void severalMayBeRefused(String table) throws SQLException {
    snap.refuse("saves", true).refuse("shares", false);

    StatsAnswer answer = ask("SELECT spend, swipes, saves, shares FROM " + table);

    assertThat(answer.rows()).hasSize(2).containsOnly("5000000 3 null null");
    assertThat(answer.warnings()).hasSize(2);
  }

  @Test
  void itIsStillAskedForWhereItIsServed() throws SQLException {
    snap.when(
            Calls.asking("saves")
                .and(Calls.with("granularity", "LIFETIME").or(snap.underAccount("b"))))
        .always(Fault.status(400));

    assertThat(
            ask("SELECT 'all', id, saves FROM ad_stats_lifetime UNION ALL SELECT 'day', id, saves FROM ad_stats_daily")
                .rows())
        .containsExactlyInAnyOrder("all ad-a null", "all ad-b null", "day ad-a 2", "day ad-b null");
  }

  @Test
  void aRefusalThatIsAboutNoMetricStaysAQuickFailure() {
    snap.when(Calls.breakdown()).always(Fault.error(400, "E1008", "Not today"));

    assertThatThrownBy(() -> ask("SELECT * FROM ad_stats_daily WHERE ad_account_id = 'a'"))
        .hasMessageContaining("Not today");
    assertThat(snap.requests(Calls.breakdown())).hasSize(2);
  }

  @Test
  void impressionsAreNeverDropped() {
    snap.refuse("impressions", true);

    assertThatThrownBy(() -> ask("SELECT * FROM ad_stats_daily"))
        .hasMessageContaining("impressions");
  }

  @Test
  void aMisspeltMetricGetsTheNearestName() throws SQLException {
    settings.put("extra_metrics", "landing_page_view");

    assertThat(ask("SELECT * FROM ad_stats_daily").warnings())
        .singleElement()
        .asString()
        .contains("Did you mean landing_page_views?", "extra_metrics");
  }

  @Test
  void anExcludedMetricIsNeitherAColumnNorAskedFor() {
    snap.refuse("saves", false);

    TapRun run = Tap.on(snap).startDate(DAY).set("exclude_metrics", "saves").sync().succeeded();

    assertThat(run.records("ad_account_stats_daily"))
        .hasSize(2)
        .noneMatch(row -> row.containsKey("saves"));
    assertThat(snap.requests(Calls.asking("saves"))).isEmpty();
    assertThat(snap.requests(Calls.statsOf(EntityKind.CAMPAIGN)))
        .as("shared by two streams")
        .hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "spend, remove spend",
    "impressions, remove impressions",
    "swipez, Did you mean swipes?"
  })
  void whatCannotBeExcludedIsRefused(String name, String said) {
    assertThat(Tap.on(snap).set("exclude_metrics", name).run().exited(2).stderr()).contains(said);
  }

  private StatsAnswer ask(String sql) throws SQLException {
    return StatsAnswer.of(snap, settings, sql);
  }
}
