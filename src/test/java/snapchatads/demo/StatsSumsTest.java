package snapchatads.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.RawClient;

class StatsSumsTest {
  private static final List<String> SUMMABLE =
      List.of(
          "impressions",
          "swipes",
          "spend",
          "screen_time_millis",
          "conversion_page_views",
          "conversion_purchases_value",
          "conversion_page_views_view");
  private static final String FIELDS = "&fields=" + String.join(",", SUMMABLE);
  private static final String MARCH = "&start_time=2026-03-01&end_time=2026-04-01";

  private final World world = WorldPlan.demo().now("2026-04-10T15:20:00Z").build();
  private final Entity account = world.all(EntityKind.AD_ACCOUNT).get(0);
  private final String stats = "/adaccounts/" + account.id() + "/stats?granularity=";
  @AutoClose private final Simulator simulator = Simulator.start(world);
  private final RawClient client = new RawClient(simulator.settings());

  private static long sum(List<JsonNode> nodes, String metric) {
    return nodes.stream()
        .flatMap(node -> node.findValues(metric).stream())
        .mapToLong(JsonNode::asLong)
        .sum();
  }

  private static List<Long> sums(List<JsonNode> nodes) {
    return SUMMABLE.stream().map(metric -> sum(nodes, metric)).toList();
  }

  @Test
  void levelsAndGranularitiesAddUp() {
    List<Long> byAd = sums(client.stats(stats + "DAY&breakdown=ad&limit=7" + MARCH + FIELDS));

    assertThat(byAd).allMatch(sum -> sum > 0);
    for (String query :
        List.of("DAY&breakdown=adsquad", "DAY&breakdown=campaign", "TOTAL&breakdown=ad")) {
      assertThat(sums(client.stats(stats + query + MARCH + FIELDS))).isEqualTo(byAd);
    }
    assertThat(sum(client.stats(stats + "TOTAL&fields=spend" + MARCH), "spend"))
        .isEqualTo(byAd.get(2));
  }

  @ParameterizedTest
  @CsvSource({
    "America/Los_Angeles, 2026-03-08T08:00:00Z, 2026-03-09T07:00:00Z, 23",
    "America/Los_Angeles, 2025-11-02T07:00:00Z, 2025-11-03T08:00:00Z, 25",
    "Europe/Oslo, 2026-03-28T23:00:00Z, 2026-03-29T22:00:00Z, 23",
    "Asia/Kolkata, 2026-03-01T18:30:00Z, 2026-03-02T18:30:00Z, 24"
  })
  void hoursAddUpToTheirDay(String zone, String start, String end, int hours) {
    world.account("a").inZone(zone).campaign("c").delivers("2025-10-01", "2026-04-01");
    String query =
        "/campaigns/c/stats?omit_empty=true&start_time=" + start + "&end_time=" + end + FIELDS;

    List<JsonNode> hourly = client.stats(query + "&granularity=HOUR");

    assertThat(hourly.get(0).get("timeseries")).hasSize(hours);
    assertThat(sums(hourly)).isEqualTo(sums(client.stats(query + "&granularity=DAY")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "country",
        "region",
        "dma",
        "gender",
        "age",
        "age,gender",
        "os",
        "country,os",
        "make"
      })
  void dimensionRowsAddUpWithoutTheOldAgeBucket(String dimension) {
    List<JsonNode> rows =
        client.stats(stats + "DAY&breakdown=ad&report_dimension=" + dimension + MARCH).stream()
            .flatMap(ad -> ad.findParents("spend").stream())
            .filter(row -> !row.path("age_bucket").asText().equals("35+"))
            .toList();

    assertThat(sum(rows, "spend"))
        .isEqualTo(sum(client.stats(stats + "TOTAL&fields=spend" + MARCH), "spend"));
  }

  @Test
  void oldAgeBucketRepeatsItsPartsAndStandsAloneOnOldDays() {
    world.account("a").ad("d").delivers("2025-02-27", "2025-02-28");

    JsonNode days =
        client
            .stats(
                "/ads/d/stats?granularity=DAY&report_dimension=age&start_time=2025-02-27&end_time=2025-03-01")
            .get(0)
            .get("timeseries");

    assertThat(days.get(0).findValuesAsText("age_bucket")).contains("35+").doesNotContain("35-44");
    var spend = new HashMap<String, Long>();
    days.get(1)
        .get("dimension_stats")
        .forEach(row -> spend.put(row.get("age_bucket").asText(), row.get("spend").asLong()));
    assertThat(spend.get("35+"))
        .isEqualTo(spend.get("35-44") + spend.get("45-54") + spend.get("55+"));
  }

  @Test
  void variantsAddUpToTheirBase() {
    String base = "conversion_purchases_value";
    List<JsonNode> rows =
        client.stats(
            stats
                + "TOTAL&breakdown=ad&conversion_source_types=web,app,total"
                + MARCH
                + "&fields=total_installs,ios_installs,android_installs,"
                + String.join("," + base, base, "_swipe_up", "_engaged_view", "_view"));

    assertThat(sum(rows, base))
        .isPositive()
        .isEqualTo(
            sum(rows, base + "_swipe_up")
                + sum(rows, base + "_engaged_view")
                + sum(rows, base + "_view"))
        .isEqualTo(sum(rows, base + "_web") + sum(rows, base + "_app"));
    assertThat(sum(rows, "total_installs"))
        .isEqualTo(sum(rows, "ios_installs") + sum(rows, "android_installs"));
  }

  @Test
  void reachIsLessThanTheSumOfItsDays() {
    String query = "&breakdown=campaign&fields=uniques" + MARCH;

    assertThat(sum(client.stats(stats + "TOTAL" + query), "uniques"))
        .isPositive()
        .isLessThan(sum(client.stats(stats + "DAY" + query), "uniques"));
  }

  @Test
  void conversionsFollowTheAttributionSettings() {
    world.account("a").campaign("c").delivers("2026-01-01", "2026-02-28");
    String afterTheEnd = "/campaigns/c/stats?granularity=TOTAL" + MARCH + FIELDS;
    String metric = "conversion_page_views";

    assertThat(sum(client.stats(afterTheEnd), "impressions")).isZero();
    assertThat(sum(client.stats(afterTheEnd), metric)).isPositive();
    assertThat(sum(client.stats(afterTheEnd + "&action_report_time=impression"), metric)).isZero();
    assertThat(sum(client.stats(afterTheEnd + "&swipe_up_attribution_window=1_DAY"), metric))
        .isZero();
  }

  @Test
  void numbersAndFinalizationFollowTheClock() {
    String today =
        stats
            + "HOUR&fields=spend&omit_empty=true&start_time=2026-04-10T07:00:00Z&end_time=2026-04-11T07:00:00Z";

    JsonNode stat = client.stats(today).get(0);

    assertThat(stat.get("timeseries")).hasSize(9);
    assertThat(stat.get("finalized_data_end_time").asText())
        .isEqualTo("2026-04-08T00:00:00.000-07:00");
    assertThat(sum(client.stats(stats + "LIFETIME&fields=spend"), "spend"))
        .isEqualTo(
            sum(
                client.stats(
                    stats + "TOTAL&fields=spend&start_time=2016-01-01&end_time=2026-04-08"),
                "spend"));
  }

  @Test
  void handSetNumbersArriveExactly() {
    Entity ad = world.account("a").ad("007").unlist();
    ad.on("2026-04-09")
        .set("spend", 9007199254740993L)
        .show("swipe_up_percent", new BigDecimal("0.0063"));
    ad.on("2026-04-10").set("brand_new", 5);
    String query =
        "/adaccounts/a/stats?breakdown=ad&omit_empty=true&fields=spend,swipe_up_percent,brand_new"
            + "&start_time=2026-04-08T07:00:00Z&end_time=2026-04-11T07:00:00Z&granularity=";

    assertThat(client.stats(query + "DAY").get(0).findValues("stats"))
        .map(JsonNode::toString)
        .containsExactly(
            "{\"spend\":9007199254740993,\"swipe_up_percent\":0.0063,\"brand_new\":0}",
            "{\"spend\":0,\"swipe_up_percent\":0.0,\"brand_new\":5}");
    assertThat(sum(client.stats(query + "HOUR"), "spend")).isEqualTo(9007199254740993L);
  }

  @Test
  void restatementsRemoveRows() {
    Entity ad = world.account("a").ad("d").delivers("2026-03-02", "2026-03-03");
    String query = "/ads/d/stats?granularity=DAY&omit_empty=true&report_dimension=country" + MARCH;
    long second = new Oracle(world).stats(ad).total("2026-03-03", "2026-03-03").sum("spend");
    assertThat(client.ok(query).findValuesAsText("country")).contains("ca");

    ad.on("2026-03-02").clear();
    ad.on("2026-03-03").withdraw("ca");

    assertThat(client.ok(query).findValuesAsText("country")).doesNotContain("ca");
    assertThat(sum(client.stats(query), "spend")).isEqualTo(second);
  }

  @Test
  void oracleGivesWhatIsServed() {
    var served = new ArrayList<String>();
    for (JsonNode ad :
        client.stats(stats + "DAY&breakdown=ad&omit_empty=true&fields=spend,frequency" + MARCH)) {
      for (JsonNode day : ad.get("timeseries")) {
        served.add(
            ad.get("id").asText()
                + OffsetDateTime.parse(day.get("start_time").asText()).toInstant()
                + day.at("/stats/spend")
                + day.at("/stats/frequency"));
      }
    }

    assertThat(
            new Oracle(world)
                .stats(EntityKind.AD)
                .inAccount(account.id())
                .daily("2026-03-01", "2026-03-31")
                .metrics("spend", "frequency")
                .rows())
        .isNotEmpty()
        .map(row -> row.id() + row.start() + row.count("spend") + row.decimal("frequency"))
        .isEqualTo(served);
  }
}
