package snapchatads.acceptance.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Oracle.OracleQuery;
import snapchatads.testkit.snap.Oracle.OracleRow;
import snapchatads.testkit.snap.TestSnap;

/** Each figure of report against the simulator's data. It is Monday in Sydney, and Sunday in LA. */
final class ReportFiguresTest {
  private static final TestSnap SNAP =
      TestSnap.start(
          new WorldPlan()
              .now("2026-04-12T20:00:00Z")
              .ageDays(90)
              .perAccount(3, 3, 9)
              .eventful()
              .zones("America/Los_Angeles", "Australia/Sydney"));
  private static final List<Entity> ACCOUNTS = SNAP.oracle().entities(EntityKind.AD_ACCOUNT);
  private static final List<String> METRICS =
      List.of(
          "spend", "impressions", "swipes", "conversion_purchases", "conversion_purchases_value");

  // A sync's dates and metrics must not cut a report short.
  private final Tap tap =
      Tap.on(SNAP).startDate("2026-04-09").set("exclude_metrics", List.of("swipes"));

  @AfterAll
  static void stopSnap() {
    SNAP.close();
  }

  @ParameterizedTest
  @CsvSource({
    "account, ad_account_id, AD_ACCOUNT",
    "campaign, campaign_id, CAMPAIGN",
    "ad-squad, ad_squad_id, AD_SQUAD",
    "ad, ad_id, AD",
    "creative, creative_id, AD",
    "url, base_url, AD",
    "country, country, CAMPAIGN",
    "region, region, CAMPAIGN"
  })
  void everyFigureIsOfTheSimulatorsSums(String by, String idColumn, EntityKind level) {
    List<NamedCsvRecord> rows = csv(tap.run("report", "--by", by, "--format", "csv"));

    for (Entity account : ACCOUNTS) {
      LocalDate today = LocalDate.ofInstant(SNAP.world().now(), account.zone());
      Map<String, long[]> now = sums(by, level, account, today.minusDays(7));
      Map<String, long[]> before = sums(by, level, account, today.minusDays(14));
      now.keySet().forEach(id -> before.putIfAbsent(id, new long[METRICS.size()]));
      List<NamedCsvRecord> own =
          rows.stream().filter(row -> row.getField("ad_account_id").equals(account.id())).toList();
      assertThat(own)
          .isNotEmpty()
          .extracting(row -> row.getField(idColumn))
          .containsExactlyInAnyOrderElementsOf(before.keySet());
      for (NamedCsvRecord row : own) {
        String id = row.getField(idColumn);
        Map<String, Double> earlier = figures(before.get(id), by);
        figures(now.getOrDefault(id, new long[METRICS.size()]), by)
            .forEach(
                (name, value) -> {
                  assertCell(row, name, value);
                  assertCell(row, name + "_previous", earlier.get(name));
                  String change = name.replace("_percent", "") + "_change_percent";
                  assertCell(row, change, 100 * (value - earlier.get(name)) / earlier.get(name));
                });
        assertThat(row.getField("currency")).isEqualTo(account.currency());
        assertThat(row.getField("is_final") + row.getField("is_confirmed")).isEqualTo("falsetrue");
      }
    }
  }

  /** What has no finite value is empty. */
  private static void assertCell(NamedCsvRecord row, String column, double expected) {
    if (Double.isFinite(expected)) {
      assertThat(Double.valueOf(row.getField(column))).as(column).isCloseTo(expected, within(6e-7));
    } else {
      assertThat(row.getField(column)).as(column).isEmpty();
    }
  }

  private static Map<String, Double> figures(long[] sums, String by) {
    double spend = sums[0] / 1e6;
    double purchases = by.equals("region") ? Double.NaN : sums[3];
    return Map.of(
        "spend",
        spend,
        "impressions",
        (double) sums[1],
        "swipes",
        (double) sums[2],
        "cpm",
        1000 * spend / sums[1],
        "swipe_rate_percent",
        100.0 * sums[2] / sums[1],
        "purchases",
        purchases,
        "cost_per_purchase",
        spend / purchases,
        "roas",
        by.equals("region") ? Double.NaN : sums[4] / 1e6 / spend);
  }

  private static Map<String, long[]> sums(
      String by, EntityKind level, Entity account, LocalDate first) {
    OracleQuery query =
        SNAP.oracle()
            .stats(level)
            .inAccount(account.id())
            .daily(first.toString(), first.plusDays(6).toString())
            .metrics(by.equals("region") ? METRICS.subList(0, 3) : METRICS);
    Map<String, long[]> sums = new HashMap<>();
    for (OracleRow row : (by.matches("country|region") ? query.by(by) : query).rows()) {
      String id =
          switch (by) {
            case "creative" -> row.entity().partner.id();
            case "url" -> baseUrl(row.entity().partner);
            default -> row.dimension().getOrDefault(by, row.id());
          };
      long[] sum = sums.computeIfAbsent(id, unused -> new long[METRICS.size()]);
      row.metrics().keySet().forEach(name -> sum[METRICS.indexOf(name)] += row.count(name));
    }
    return sums;
  }

  private static String baseUrl(Entity creative) {
    var json = SNAP.oracle().json(creative);
    String url = json.findPath("url").asText() + json.findPath("web_view_fallback_url").asText();
    return creative.isDeleted() ? "" : url.replaceFirst("\\?.*", "");
  }

  @ParameterizedTest
  @CsvSource({
    "0, last-7-days, 2026-04-05 2026-04-11 2026-03-29 2026-04-04 false",
    "0, last-week, 2026-03-30 2026-04-05 2026-03-23 2026-03-29 true",
    "1, last-week, 2026-04-06 2026-04-12 2026-03-30 2026-04-05 false",
    "1, last-month, 2026-03-01 2026-03-31 2026-02-01 2026-02-28 true",
    "0, 2026-02-01..2026-03-31, 2026-02-01 2026-03-31 2025-12-01 2026-01-31 true",
    "0, 2026-03-01..2026-03-30, 2026-03-01 2026-03-30 2026-01-30 2026-02-28 true",
    "0, 2026-04-12, 2026-04-12 2026-04-12 2026-04-11 2026-04-11 false"
  })
  void aPeriodIsInTheAccountsOwnDays(int number, String period, String expected) {
    Entity account = ACCOUNTS.get(number);
    String[] days = expected.split(" ", -1);

    NamedCsvRecord row =
        csv(tap.run("report", period, "--by=account", "--format=csv", "--account", account.id()))
            .get(0);

    assertThat(
            List.of("first_day", "last_day", "previous_first_day", "previous_last_day", "is_final"))
        .map(row::getField)
        .containsExactly(days);
    OracleQuery stats = SNAP.oracle().stats(account);
    assertCell(row, "spend", stats.daily(days[0], days[1]).sum("spend") / 1e6);
    assertCell(row, "spend_previous", stats.daily(days[2], days[3]).sum("spend") / 1e6);
  }

  @Test
  void theTableHasEachAccountApartWithItsChanges() {
    String text = tap.run("report").succeeded().stdout();

    for (Entity account : ACCOUNTS) {
      LocalDate today = LocalDate.ofInstant(SNAP.world().now(), account.zone());
      long[] sums = sums("", EntityKind.AD_ACCOUNT, account, today.minusDays(7)).get(account.id());
      long[] old = sums("", EntityKind.AD_ACCOUNT, account, today.minusDays(14)).get(account.id());
      Map<String, Double> now = figures(sums, "");
      assertThat(text.replaceAll("\\s+", " "))
          .contains("%s (%s, %s)".formatted(account.name(), account.currency(), account.zone()))
          .contains(
              String.format(
                  Locale.ROOT,
                  "Whole account %,.2f %,d %,d %,.2f %.2f%% %,d %,.2f %.2f %+.1f%% ",
                  now.get("spend"),
                  sums[1],
                  sums[2],
                  now.get("cpm"),
                  now.get("swipe_rate_percent"),
                  sums[3],
                  now.get("cost_per_purchase"),
                  now.get("roas"),
                  100.0 * sums[0] / old[0] - 100));
    }
    assertThat(text).contains("5 to 11 Apr 2026, compared with 29 Mar to 4 Apr 2026", "Always On");
  }

  private static List<NamedCsvRecord> csv(TapRun run) {
    return CsvReader.builder().ofNamedCsvRecord(run.succeeded().stdout()).stream().toList();
  }
}
