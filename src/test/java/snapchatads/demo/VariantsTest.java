package snapchatads.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.snap.RawClient;
import snapchatads.testkit.snap.TestSnap;
import snapchatads.testkit.snap.Variant;

class VariantsTest {
  private static final String DAYS =
      "granularity=DAY&omit_empty=true&start_time=2026-04-01&end_time=2026-04-11";
  private static final String ADS = "/adaccounts/a/stats?breakdown=ad&limit=4&" + DAYS;

  @AutoClose
  private final TestSnap snap = TestSnap.start(WorldPlan.demo().now("2026-04-10T15:20:00Z"));

  private final RawClient client = new RawClient(snap.settings());

  VariantsTest() {
    Entity campaign = snap.account("a").campaign("c");
    IntStream.range(0, 6).forEach(i -> campaign.ad("idle" + i));
    campaign.ad("live").delivers("2026-04-01", "2026-04-10");
    snap.account("a").campaign("gone").delivers("2026-04-01", "2026-04-02").delete();
    snap.forbid("closed").account("closed");
  }

  /** All that some requests of every sort are answered, less what differs from call to call. */
  private String transcript() {
    String organization = "/organizations/" + snap.world().all(EntityKind.ORGANIZATION).get(0).id();
    var replies = new ArrayList<HttpResponse<String>>();
    var fresh = new RawClient(snap.settings());
    for (String path :
        List.of(
            ADS + "&fields=spend,uniques,conversion_purchases",
            "/adaccounts/a/stats?breakdown=adsquad&" + DAYS,
            "/ads/live/stats?report_dimension=age&fields=uniques&" + DAYS,
            "/ads/live/stats?fields=spend,nonsense&" + DAYS,
            "/ads/live/stats?granularity=DAY&start_time=2025-10-15&end_time=2025-11-15",
            "/ads/live/stats?granularity=DAY&start_time=2026-04-10&end_time=2026-04-12",
            "/campaigns/gone/stats?" + DAYS,
            "/adaccounts/a/stats?breakdown=campaign&" + DAYS,
            "/adaccounts/a/ads?limit=20",
            "/adaccounts/closed/ads",
            organization + "/fundingsources",
            organization + "/transactions",
            organization + "/catalogs?limit=1000",
            "/catalogs/" + snap.world().all(EntityKind.CATALOG).get(0).id() + "/product_feeds",
            "/targeting/interests/dlxs")) {
      replies.add(fresh.get(path));
    }
    replies.add(fresh.refresh("wrong"));
    replies.add(fresh.refresh(snap.refreshToken()));
    replies.add(fresh.get("/me"));
    return replies.stream()
        .map(reply -> reply.statusCode() + reply.body())
        .collect(Collectors.joining("\n"))
        .replaceAll("\"(request_id|access_token)\":\"[^\"]*\"", "");
  }

  @Test
  void repliesRepeatWithoutAVariant() {
    String first = transcript();

    assertThat(transcript()).isEqualTo(first);
  }

  @ParameterizedTest
  @EnumSource(Variant.class)
  void everyVariantChangesSomeReply(Variant variant) {
    String plain = transcript();

    snap.play(variant);

    assertThat(transcript()).isNotEqualTo(plain);
  }

  @Test
  void variantsThatKeepTheDataKeepItWhenAllArePlayed() {
    long spend =
        snap.oracle()
            .stats(EntityKind.AD)
            .inAccount("a")
            .total("2026-04-01", "2026-04-10")
            .sum("spend");

    snap.play(Stream.of(Variant.values()).filter(variant -> !variant.changesData()).toList());

    assertThat(
            client.pages(ADS).stream()
                .flatMap(page -> page.findValues("spend").stream())
                .mapToLong(JsonNode::asLong)
                .sum())
        .isPositive()
        .isEqualTo(spend);
    assertThat(client.items("/adaccounts/a/ads?limit=1000", "ads", "ad")).hasSize(7);
  }

  @Test
  void idleEntitiesTakeAPlaceUnlessLeftOut() {
    assertThat(client.pages(ADS)).hasSize(2);

    snap.play(Variant.IDLE_ENTITIES_LEFT_OUT);

    assertThat(client.pages(ADS)).hasSize(1);
    assertThat(client.stats(ADS)).hasSize(2);
  }

  @Test
  void statsPagingStandsInOneOfThreePlaces() {
    assertThat(
            client.ok(ADS).at("/timeseries_stats/0/timeseries_stat/paging/next_link").isTextual())
        .isTrue();
    snap.play(Variant.STATS_PAGING_IN_WRAPPER);
    assertThat(client.ok(ADS).at("/timeseries_stats/0/paging/next_link").isTextual()).isTrue();
    snap.play(Variant.STATS_PAGING_AT_TOP);
    assertThat(client.ok(ADS).at("/paging/next_link").isTextual()).isTrue();
  }

  @Test
  void rotationEndsTheRefreshTokenThatWasUsed() {
    snap.play(Variant.REFRESH_TOKEN_ROTATES);
    String first = snap.settings().get("refresh_token");

    String second = RawClient.json(client.refresh(first)).get("refresh_token").asText();

    assertThat(client.refresh(first).statusCode()).isEqualTo(400);
    assertThat(client.refresh(second).statusCode()).isEqualTo(200);
  }
}
