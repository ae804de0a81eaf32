package snapchatads.acceptance.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;

class RestatementTest extends SyncFixture {
  @Test
  void secondRunSendsADayRestatedUpAndADayRestatedToZero() {
    ad.spends("2026-05-31", 100).spends("2026-06-01", 200);
    TapRun first = daily.sync().succeeded();
    ad.spends("2026-05-31", 150).on("2026-06-01").clear();

    TapRun second = after(first, daily);

    assertThat(spend(first)).containsExactly("d1 2026-05-31 100", "d1 2026-06-01 200");
    assertThat(spend(second)).containsExactly("d1 2026-05-31 150", "d1 2026-06-01 0");
    assertThat(rows(second, DAILY, "name", "campaign_id", "impressions", "is_final"))
        .containsOnly("ad d1 c1 0 true");
  }

  @Test
  void zeroRowIsSentOnceAndOnlyForARowThatHadNumbers() {
    ad.spends("2026-06-01", 200);
    TapRun first = daily.sync().succeeded();
    ad.on("2026-06-01").clear();

    TapRun second = after(first, daily);

    assertThat(spend(second)).containsExactly("d1 2026-06-01 0");
    assertThat(spend(after(second, daily))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ad_account_stats_daily", "campaign_stats_daily", "ad_squad_stats_daily"})
  void everyLevelGetsItsZeroRow(String stream) {
    ad.spends("2026-06-01", 200);
    TapRun first = tap.select(stream).sync().succeeded();
    ad.on("2026-06-01").clear();

    assertThat(rows(after(first, tap.select(stream)), stream, "date", "spend"))
        .containsExactly("2026-06-01 0");
  }

  @Test
  void hoursAroundAMidnightThatIsOffTheHourAreAllOverwritten() {
    account.inZone("Asia/Kathmandu").spends("2026-06-10", 9_000_000);
    Tap hourly = tap.select("ad_stats_hourly");
    TapRun first = hourly.sync().succeeded();
    account.on("2026-06-10").clear();

    TapRun second = after(first, hourly);

    assertThat(rows(second, "ad_stats_hourly", "start_time"))
        .hasSize(24)
        .isEqualTo(rows(first, "ad_stats_hourly", "start_time"));
    assertThat(rows(second, "ad_stats_hourly", "spend")).containsOnly("0");
  }

  @Test
  void hourRestatedToZeroIsOverwritten() {
    ad.inHour(Instant.parse("2026-06-10T09:00:00Z")).set("spend", 70);
    Tap hourly = tap.select("ad_stats_hourly");
    TapRun first = hourly.sync().succeeded();
    ad.inHour(Instant.parse("2026-06-10T15:00:00Z")).set("spend", 80);

    assertThat(rows(after(first, hourly), "ad_stats_hourly", "start_time", "spend"))
        .containsExactly("2026-06-10T09:00:00Z 0", "2026-06-10T15:00:00Z 80");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ad_stats_lifetime", "totals"})
  void singleRowRestatedToZeroIsOverwrittenOnce(String stream) {
    ad.spends("2026-04-02", 200);
    account.ad("stays").spends("2026-04-03", 300);
    Tap single = withTotals().select(stream);
    TapRun first = single.sync().succeeded();
    ad.on("2026-04-02").clear();

    TapRun second = after(first, single);

    assertThat(rows(first, stream, "id", "spend")).containsExactly("d1 200", "stays 300");
    assertThat(rows(second, stream, "id", "spend")).containsExactly("d1 0", "stays 300");
    assertThat(rows(after(second, single), stream, "id")).containsExactly("stays");
  }

  @Test
  void runWithNoDaysToTotalKeepsTheLedger() {
    ad.spends("2026-04-02", 200);
    Tap totals = withTotals().select("totals");
    TapRun none = after(totals.sync().succeeded(), totals.startDate("2026-07-01"));

    TapRun later = after(none, totals.startDate("2026-05-01"));

    assertThat(rows(later, "totals", "id", "spend")).containsExactly("d1 0");
  }

  @Test
  void withdrawnDimensionRowIsOverwritten() {
    String stream = "ad_stats_daily_by_country";
    ad.spends("2026-06-01", 9_000_000);
    TapRun first = tap.select(stream).sync().succeeded();
    ad.on("2026-06-01").withdraw("de");

    TapRun second = after(first, tap.select(stream));

    assertThat(rows(first, stream, "country")).contains("de");
    assertThat(rows(second, stream, "country", "spend"))
        .filteredOn(row -> row.endsWith(" 0"))
        .containsExactly("de 0");
    assertThat(second.records(stream).stream().mapToLong(row -> (Long) row.get("spend")).sum())
        .isEqualTo(9_000_000);
  }

  @Test
  void ledgerGrowsWithTheRowsSentAndNotWithAllDimensionValues() throws IOException {
    Tap products =
        tap.select("products")
            .startDate("2026-06-01")
            .set(
                "reports",
                List.of(
                    Map.of(
                        "name",
                        "products",
                        "level",
                        "ad",
                        "granularity",
                        "DAY",
                        "dimension",
                        "country",
                        "metrics",
                        List.of("spend"))));
    for (int number = 0; number < 400; number++) {
      account.ad("many" + number).spends("2026-06-02", 9_000_000).spends("2026-06-15", 9_000_000);
    }
    snap.when(Calls.with("report_dimension", "country"))
        .always(Fault.edit(RestatementTest::giveEachAdValuesOfItsOwn));

    TapRun run = products.sync().succeeded();

    byte[] ledger = Base64.getDecoder().decode(run.lastState().findValue("ledger").asText());
    try (InputStream bytes = new InflaterInputStream(new ByteArrayInputStream(ledger))) {
      assertThat(bytes.readAllBytes().length).isLessThan(20 * run.records("products").size());
    }
  }

  private static void giveEachAdValuesOfItsOwn(ObjectNode body) {
    for (JsonNode entity : body.findValue("breakdown_stats").get("ad")) {
      entity
          .findParents("country")
          .forEach(
              row ->
                  ((ObjectNode) row)
                      .put("country", entity.get("id").asText() + row.get("country").asText()));
    }
  }

  @Test
  void idThatIsInNoListGetsItsZeroRow() {
    ad.spends("2026-06-01", 200);
    TapRun first = daily.sync().succeeded();
    ad.unlist().on("2026-06-01").clear();

    assertThat(rows(after(first, daily), DAILY, "id", "ad_account_id", "name", "spend"))
        .containsExactly("d1 a1 null 0");
  }

  @Test
  void zeroRowsReachMoreEntitiesThanOneQueryNames() {
    for (int number = 0; number < 450; number++) {
      account.ad("many" + number).spends("2026-06-01", 5);
    }
    TapRun first = daily.sync().succeeded();
    account.on("2026-06-01").clear();

    assertThat(rows(after(first, daily), DAILY, "date", "spend"))
        .hasSize(450)
        .containsOnly("2026-06-01 0");
  }

  @Test
  void lookBackCountsFromTheBookmarkHoweverLongAgoThatWas() {
    ad.spends("2026-05-22", 1).spends("2026-05-23", 2);
    TapRun first = daily.sync().succeeded();
    ad.on("2026-05-23").clear();
    ad.spends("2026-08-01", 3);
    world.setNow("2026-10-01T12:00:00Z");

    assertThat(spend(after(first, daily))).containsExactly("d1 2026-05-23 0", "d1 2026-08-01 3");
  }

  @Test
  void lookBackIsAtLeastThreeDays() {
    ad.spends("2026-06-16", 1).spends("2026-06-17", 2).spends("2026-06-20", 3);
    Tap none = daily.set("lookback_days", 0);

    assertThat(rows(after(none.sync().succeeded(), none), DAILY, "date", "is_final"))
        .containsExactly("2026-06-17 true", "2026-06-20 false");
  }

  @Test
  void dayThatSnapHadNotFinalizedIsReadAgainBeyondTheLookBack() {
    ad.spends("2026-06-05", 1).spends("2026-06-12", 2);
    Tap none = daily.set("lookback_days", 0);
    snap.when(Calls.stats())
        .always(
            Fault.edit(
                body ->
                    body.findParents("finalized_data_end_time")
                        .forEach(
                            stat ->
                                ((ObjectNode) stat)
                                    .put("finalized_data_end_time", "2026-06-10T00:00:00Z"))));
    TapRun first = none.sync().succeeded();
    snap.heal();

    TapRun second = after(first, none);

    assertThat(rows(first, DAILY, "date", "is_final"))
        .containsExactly("2026-06-05 true", "2026-06-12 false");
    assertThat(rows(second, DAILY, "date", "is_final")).containsExactly("2026-06-12 true");
    assertThat(spend(after(second, none))).isEmpty();
  }

  @Test
  void raisedLookBackBringsNumbersForAllItsDaysAndZerosFor35() {
    ad.spends("2026-05-14", 1).spends("2026-05-15", 2).spends("2026-05-16", 3);
    TapRun first = daily.sync().succeeded();
    ad.spends("2026-05-14", 9).on("2026-05-15").clear();
    ad.on("2026-05-16").clear();

    assertThat(spend(after(first, daily.set("lookback_days", 60))))
        .containsExactly("d1 2026-05-14 9", "d1 2026-05-16 0");
  }

  @Test
  void longLookBackHasALongLedger() {
    ad.spends("2026-04-25", 1);
    Tap far = daily.set("lookback_days", 60);
    TapRun first = far.sync().succeeded();
    ad.on("2026-04-25").clear();

    assertThat(spend(after(first, far))).containsExactly("d1 2026-04-25 0");
  }

  @Test
  void zerosThatAFailedRunCouldNotSendComeWithTheNext() {
    ad.spends("2026-06-01", 200);
    TapRun first = daily.sync().succeeded();
    ad.on("2026-06-01").clear();
    snap.when(Calls.stats()).always(Fault.status(400));
    TapRun failed = daily.state(first.lastState()).sync().exited(1);
    snap.heal();

    assertThat(spend(after(failed, daily))).containsExactly("d1 2026-06-01 0");
  }

  @Test
  void aWindowThatBrokeOffSendsNoRowAndIsReadAgain() {
    for (int number = 0; number < 201; number++) {
      account.ad("many" + number).spends("2026-06-10", 5);
    }
    Tap june = daily.startDate("2026-06-01");
    snap.when(Calls.stats().and(Calls.laterPage())).always(Fault.status(403));
    TapRun failed = june.sync().exited(1);
    snap.heal();

    assertThat(rows(failed, DAILY, "id")).isEmpty();
    assertThat(rows(after(failed, june), DAILY, "id")).hasSize(201);
  }

  private Tap withTotals() {
    return tap.set(
        "reports", List.of(Map.of("name", "totals", "level", "ad", "granularity", "TOTAL")));
  }
}
