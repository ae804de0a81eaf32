package snapchatads.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.http.Call;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.RawClient;

class RefusalsTest {
  private static final String REDIRECT = "https://app.example/back";

  private final World world = World.empty().setNow("2026-04-10T15:20:00Z");
  @AutoClose private final Simulator simulator = Simulator.start(world);
  private final RawClient client = new RawClient(simulator.settings());

  RefusalsTest() {
    world.account("a").inZone("Europe/Oslo").campaign("c").adSquad("s").ad("d");
    world.account("a").child(EntityKind.PIXEL, "p");
  }

  /** Each line: a request that is accepted, the change that gets it refused, and the reason. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /ads/d/stats?granularity=TOTAL | granularity=WEEK | granularity
          /ads/d/stats?granularity=TOTAL | granularity=DAY | needs both
          /ads/d/stats?granularity=TOTAL | start_time=2026-03-01 | needs both
          /ads/d/stats?granularity=LIFETIME | start_time=2026-03-01 | takes no start_time
          /ads/d/stats?granularity=DAY&start_time=2026-03-01&end_time=2026-04-01 | end_time=2026-04-02 | 32 days
          /ads/d/stats?granularity=DAY&start_time=2026-03-01&end_time=2026-03-02 | end_time=2026-03-01 | after start_time
          /ads/d/stats?granularity=DAY&start_time=2026-02-28T23:00:00Z&end_time=2026-03-02 | start_time=2026-03-01T00:00:00Z | midnight
          /ads/d/stats?granularity=TOTAL&start_time=2026-03-01&end_time=2026-03-02 | end_time=2026-03-02T05:00:00 | midnight
          /ads/d/stats?granularity=DAY&start_time=2026-03-01T00:00:00%2B01:00&end_time=2026-03-02 | start_time=2026-03-01T00:00:00+01:00 | Invalid value
          /ads/d/stats?granularity=HOUR&start_time=2026-03-01&end_time=2026-03-08 | end_time=2026-03-08T01:00:00Z | 7 days
          /ads/d/stats?granularity=HOUR&start_time=2026-03-01&end_time=2026-03-02 | end_time=2026-03-01T23:59:59Z | on the hour
          /ads/d/stats?granularity=HOUR&start_time=2026-03-01&end_time=2026-03-02 | fields=uniques | at HOUR
          /ads/d/stats?granularity=HOUR&start_time=2026-03-01&end_time=2026-03-02 | fields=unknown_sk_ad_network | at HOUR
          /ads/d/stats?granularity=HOUR&start_time=2026-03-01&end_time=2026-03-02 | report_dimension=os | at HOUR
          /ads/d/stats?granularity=TOTAL&start_time=2020-12-31&end_time=2021-03-02 | fields=uniques | 2021-01-01
          /adaccounts/a/stats?granularity=TOTAL&fields=spend | fields=swipes | only spend
          /adaccounts/a/stats?granularity=TOTAL&fields=spend | limit=200 | needs a breakdown
          /adaccounts/a/stats?granularity=TOTAL&breakdown=ad&limit=200 | limit=201 | limit
          /adsquads/s/stats?granularity=TOTAL&breakdown=ad | breakdown=campaign | no breakdown
          /ads/d/stats?granularity=TOTAL&fields=conversion_sign_ups,conversion_012_value_swipe | fields=conversion_signups | unknown field
          /ads/d/stats?granularity=TOTAL&fields=conversion_visit | fields=conversion_visit_view | unknown field
          /ads/d/stats?granularity=TOTAL&conversion_source_types=web | fields=conversion_purchases_web | unknown field
          /ads/d/stats?granularity=TOTAL&conversion_source_types=offline | conversion_source_types=shop | shop
          /ads/d/stats?granularity=TOTAL&fields=conversion_purchases&report_dimension=os | report_dimension=dma | by dma
          /ads/d/stats?granularity=TOTAL&fields=uniques&report_dimension=os | fields=frequency | by os
          /ads/d/stats?granularity=TOTAL&fields=conversion_purchases_value&report_dimension=age | fields=conversion_save_value | by age
          /ads/d/stats?granularity=TOTAL&report_dimension=age,gender | report_dimension=age,os | age,os
          /ads/d/stats?granularity=TOTAL&report_dimension=product_topk&fields=product_impressions | fields=impressions | by product_topk
          /ads/d/stats?granularity=TOTAL&view_attribution_window=7_DAY | swipe_up_attribution_window=1_DAY | longer
          /ads/d/stats?granularity=TOTAL&view_attribution_window=none | view_attribution_window=28_DAY | 28_DAY
          /ads/d/stats?granularity=TOTAL&action_report_time=impression | action_report_time=IMPRESSION | IMPRESSION
          /ads/d/stats?granularity=TOTAL | pivot=country | pivot
          /adaccounts/a/ads?limit=1000 | limit=1001 | limit
          /pixels/p/stats?granularity=DAY&domain=shop.example&fields=EVENT_TYPE&start_time=2026-04-04&end_time=2026-04-05 | start_time=2026-04-03 | last 7 days
          /pixels/p/stats?granularity=DAY&domain=shop.example&fields=EVENT_TYPE&start_time=2026-04-04&end_time=2026-04-05 | domain= | required
          /pixels/p/stats?granularity=DAY&domain=shop.example&fields=EVENT_TYPE&start_time=2026-04-04&end_time=2026-04-05 | fields=spend | fields
          /pixels/p/stats?granularity=DAY&domain=shop.example&fields=EVENT_TYPE&start_time=2026-04-04&end_time=2026-04-05 | granularity=TOTAL | granularity
          /pixels/p/stats?granularity=DAY&domain=shop.example&fields=EVENT_TYPE&start_time=2026-04-04&end_time=2026-04-05 | end_time=2026-04-05T01:00:00 | start of a day
          /adaccounts/a/ads?limit=1 | limit=0 | limit
          /adaccounts/a/ads?limit=1 | cursor=nonsense | cursor
          /adaccounts/a/creatives?limit=50 | read_deleted_entities=true | not supported
          /campaigns/c/ads?limit=50 | read_deleted_entities=true | not supported
          /organizations/org/members | limit=50 | not supported
          /organizations/org/transactions?end_time=2026-01-01T00:00:00 | end_time=2026-01-01 | end_time
          /targeting/geo/us/postal_code?limit=10000 | limit=9 | limit
          /targeting/v1/interests/shp?country_code=us | country_code=de | country_code
          """)
  void refusesWhatSnapRefuses(String accepted, String change, String reason) {
    String name = change.substring(0, change.indexOf('='));
    String refused =
        accepted.contains(name + "=")
            ? accepted.replaceFirst(name + "=[^&]*", change)
            : accepted + (accepted.contains("?") ? "&" : "?") + change;

    client.ok(accepted);
    HttpResponse<String> reply = client.get(refused);

    assertThat(reply.statusCode()).isEqualTo(400);
    assertThat(RawClient.json(reply).get("debug_message").asText()).contains(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "/adaccounts",
        "/adaccounts/b/ads",
        "/adaccounts/a/ad_squads",
        "/ads/c/stats",
        "/adaccounts/a/creative_elements",
        "/targeting/interests/dlxs",
        "/targeting/geo/US/region"
      })
  void unknownAndRetiredPathsAreNotFound(String path) {
    HttpResponse<String> reply = client.get(path);

    assertThat(reply.statusCode()).isEqualTo(404);
    assertThat(reply.body()).contains("\"ERROR\"", "E3003", "request_id");
  }

  @Test
  void onlyJsonIsReadAndNothingIsWritten() {
    assertThat(RawClient.send(client.request("/ads/d").DELETE()).statusCode()).isEqualTo(405);
    assertThat(RawClient.send(client.request("/ads/d").header("Accept", "text/csv")).statusCode())
        .isEqualTo(406);
  }

  @Test
  void wrongAndExpiredTokensAreRefused() {
    assertThat(client.refresh("wrong").body()).contains("invalid_grant");
    assertThat(client.grant(Map.of("client_secret", "wrong")).body()).contains("invalid_client");
    assertThat(
            RawClient.send(client.request("/me").setHeader("Authorization", "Bearer wrong"))
                .statusCode())
        .isEqualTo(401);
    client.ok("/me");

    world.setNow(world.now().plusSeconds(3600));
    HttpResponse<String> reply = client.get("/me");

    assertThat(reply.statusCode()).isEqualTo(401);
    assertThat(reply.body()).isEmpty();
    assertThat(reply.headers().firstValue("WWW-Authenticate"))
        .hasValue("Bearer error=\"invalid_token\"");
  }

  @Test
  void codeWorksOnceAndOnlyWithItsRedirect() {
    Map<String, String> first = authorize();

    assertThat(first).containsEntry("state", "a b");
    assertThat(exchange(first, REDIRECT).body()).contains("refresh_token");
    assertThat(exchange(first, REDIRECT).statusCode()).isEqualTo(400);
    assertThat(exchange(authorize(), "https://other.example").statusCode()).isEqualTo(400);
  }

  private Map<String, String> authorize() {
    Map<String, String> query =
        Map.of(
            "client_id",
            simulator.settings().get("client_id"),
            "redirect_uri",
            REDIRECT,
            "response_type",
            "code",
            "scope",
            "snapchat-marketing-api",
            "state",
            "a b");
    String url = simulator.origin() + "/login/oauth2/authorize?" + Call.encode(query);
    String location =
        RawClient.send(HttpRequest.newBuilder(URI.create(url)))
            .headers()
            .firstValue("Location")
            .orElseThrow();
    assertThat(location).startsWith(REDIRECT + "?");
    return Call.decode(URI.create(location).getRawQuery());
  }

  private HttpResponse<String> exchange(Map<String, String> answer, String redirect) {
    return client.grant(
        Map.of(
            "grant_type",
            "authorization_code",
            "code",
            answer.get("code"),
            "redirect_uri",
            redirect));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      POST | {"base_spec": US, "targeting_spec": US} | 200
      POST | {"base_spec": US} | 400
      POST | {"base_spec": {}, "targeting_spec": US} | 400
      POST | base_spec=us | 400
      GET | {"base_spec": US, "targeting_spec": US} | 405
      """)
  void insightsTakeAPostOfTwoTargetings(String method, String body, int status) {
    String json = body.replace("US", "{\"geos\": [{\"country_code\": \"us\"}]}");
    HttpRequest.Builder request =
        client
            .request("/adaccounts/a/targeting_insights")
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(json));

    assertThat(RawClient.send(request).statusCode()).isEqualTo(status);
  }
}
