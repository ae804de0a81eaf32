package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.TestSnap;

final class DimensionsTest {
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2025-03-10T20:00:00Z"));
  private final Entity ad =
      snap.account("a1").createdOn("2025-02-20").ad("d1").delivers("2025-02-24", "2025-03-04");
  private final Tap tap = Tap.on(snap);

  @AfterEach
  void stop() {
    snap.close();
  }

  /** Snap began to send the finer groups beside 35+ on 2025-02-28. */
  @ParameterizedTest
  @CsvSource({
    "ad, DAY, age_gender",
    "campaign, TOTAL, age",
    "ad_squad, LIFETIME, age_gender",
    "ad_account, DAY, age",
    "ad_account, LIFETIME, age"
  })
  void aSumOverAgesCountsEveryoneOnce(String level, String granularity, String dimension) {
    Map<String, String> report =
        Map.of("name", "ages", "level", level, "granularity", granularity, "dimension", dimension);

    List<Map<String, Object>> rows =
        tap.set("reports", List.of(report)).select("ages").sync().succeeded().records("ages");

    assertThat(rows).extracting("age_bucket").contains("35+", "35-44", "45-54", "55+");
    for (String metric : List.of("spend", "impressions", "conversion_purchases_value")) {
      assertThat(ExpectedCells.sum(rows, metric))
          .as(metric)
          .isEqualTo(snap.oracle().stats(EntityKind.AD).by("gender").sum(metric));
    }
  }

  @Test
  void theOldAgeGroupEndsWhereTheFinerOnesBegin() {
    String stream = "ad_stats_daily_by_age_gender";

    assertThat(tap.select(stream).sync().succeeded().records(stream))
        .filteredOn("age_bucket", "35+")
        .extracting("date")
        .containsOnly("2025-02-24", "2025-02-25", "2025-02-26", "2025-02-27");
  }

  @Test
  void aWithdrawnRowIsOverwrittenWithZeros() {
    String stream = "campaign_stats_daily_by_os";
    TapRun first = tap.select(stream).sync().succeeded();
    ad.on("2025-03-02").withdraw("ANDROID");

    TapRun second = tap.select(stream).state(first.lastState()).sync().succeeded();

    assertThat(first.records(stream))
        .filteredOn("date", "2025-03-02")
        .hasSize(2)
        .noneMatch(row -> row.get("spend").equals(0L));
    assertThat(second.records(stream))
        .hasSameSizeAs(first.records(stream))
        .filteredOn("date", "2025-03-02")
        .extracting("operating_system", "spend", "ad_account_id")
        .containsExactlyInAnyOrder(
            tuple("ANDROID", 0L, "a1"),
            tuple(
                "iOS",
                snap.oracle().stats(ad).daily("2025-03-02", "2025-03-02").sum("spend"),
                "a1"));
  }

  @ParameterizedTest
  @CsvSource({
    "country, true",
    "age_gender, true",
    "os, true",
    "region, false",
    "dma, false",
    "make, false"
  })
  void conversionsAreAskedForWhereSnapHasThem(String dimension, boolean conversions) {
    tap.set("extra_metrics", List.of("landing_page_views", "coupon_used_usd"))
        .select("ad_stats_daily_by_" + dimension)
        .sync()
        .succeeded();

    assertThat(snap.requests(Calls.with("breakdown", "ad")))
        .isNotEmpty()
        .allSatisfy(
            request -> {
              List<String> fields = List.of(request.parameter("fields").split(",", -1));
              assertThat(request.status()).isEqualTo(200);
              assertThat(fields)
                  .contains("uniques", "landing_page_views")
                  .doesNotContain("coupon_used_usd", "frequency");
              assertThat(fields.contains("conversion_purchases")).isEqualTo(conversions);
            });
  }

  @Test
  void requestsDoNotGrowWithTheNumberOfAds() {
    Tap dimensions = tap.select("ad_stats_daily_by_os", "ad_stats_lifetime");
    dimensions.sync().succeeded();
    int forOneAd = snap.requests().size();
    for (int i = 0; i < 50; i++) {
      snap.account("a1").ad("more" + i).delivers("2025-03-01", "2025-03-01");
    }
    snap.clearRequests();

    assertThat(dimensions.sync().succeeded().records("ad_stats_lifetime")).hasSize(51);
    assertThat(snap.requests()).hasSize(forOneAd);
  }
}
