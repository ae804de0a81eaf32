package snapchatads.acceptance.views;

import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.demo.world.EntityKind.AD;
import static snapchatads.demo.world.EntityKind.AD_ACCOUNT;
import static snapchatads.demo.world.EntityKind.AD_SQUAD;
import static snapchatads.demo.world.EntityKind.CAMPAIGN;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.snap.Oracle.OracleQuery;
import snapchatads.testkit.snap.Oracle.OracleRow;
import snapchatads.testkit.snap.TestSnap;

/** Every cell of every view against the simulator's data. A subclass says where the views are. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ViewChecks {
  static final String STREAMS =
      "ad_accounts,campaigns,ad_squads,ads,creatives,*_stats_daily,campaign_stats_lifetime,"
          + "ad_squad_stats_lifetime,campaign_stats_daily_by_country,campaign_stats_daily_by_region";

  private static final List<String> METRICS =
      List.of(
          "spend", "impressions", "swipes", "conversion_purchases", "conversion_purchases_value");

  // The databases' clocks cannot be set, so the accounts are where midnight is hours away.
  final World world = World.empty().setNow(Instant.now().truncatedTo(SECONDS));
  private final List<String> zones =
      Stream.of("Pacific/Pago_Pago", "America/Toronto", "Europe/Berlin", "Pacific/Kiritimati")
          .filter(zone -> world.now().atZone(ZoneId.of(zone)).plusHours(2).getHour() >= 4)
          .toList();
  final Entity shop = world.account("shop").inZone(zones.get(0));
  private final Entity bank = world.account("bank").inZone(zones.get(zones.size() - 1));
  private final Map<String, Map<String, Object>> landings = new HashMap<>();
  final TestSnap snap;

  ViewChecks() {
    Stream.of(shop, bank).forEach(account -> account.createdOn(day(account, -20)));
    Entity sale =
        shop.campaign("sale").named("Sale & 'more'").set("daily_budget_micro", 70_000_001);
    Entity broad = sale.adSquad("broad").set("daily_budget_micro", 3_000_000);
    Entity tagged = broad.ad("tagged");
    tagged
        .partner
        .named("Video")
        .set("headline", "New")
        .set("url_macro_parameters", "utm_term=adSet.name&utm_medium={{site_source_name}}")
        .setJson(
            "web_view_properties",
            """
            {"url":"https://Shop.example/{{ad.id}}?utm_campaign={{campaign.name}}\
            &utm_source={{campaign.id}}-{{adSet.id}}-{{ad.name}}\
            &utm_content={{creative.name}}+{{creative.headline}}"}""");
    Entity twin = broad.ad("twin");
    twin.partner = tagged.partner;
    for (Entity ad : List.of(tagged, twin)) {
      landings.put(
          ad.id(),
          Map.of(
              "base_url",
              "https://Shop.example/" + ad.id(),
              "url_host",
              "shop.example",
              "url_path",
              "/" + ad.id(),
              "utm_campaign",
              "Sale & 'more'",
              "utm_source",
              "sale-broad-" + ad.name(),
              "utm_content",
              "Video New",
              "utm_term",
              broad.name(),
              "utm_medium",
              "{{site_source_name}}"));
      ad.set("creative_id", tagged.partner.id());
    }
    Entity flight = bank.campaign("flight").set("lifetime_spend_cap_micro", 9_000_000_000_000_007L);
    flight
        .adSquad("young")
        .set("daily_budget_micro", 7_000_000)
        .set("lifetime_budget_micro", 90_000_000)
        .set("start_time", midnight(bank, -3).plusSeconds(60).toString())
        .set("end_time", midnight(bank, 6).toString())
        .ad("plain")
        .delivers(day(bank, -3), day(bank, 0))
        .spends(day(bank, -2), 9_007_199_254_740_993L);
    flight.adSquad("idle").set("daily_budget_micro", 0);
    flight.adSquad("ended").set("end_time", midnight(bank, -1).toString());
    flight.adSquad("planned").set("start_time", midnight(bank, 2).toString());
    Entity old = shop.campaign("paused").set("status", "PAUSED").adSquad("held").ad("orphan");
    old.partner.delete();
    Entity gone = shop.campaign("deleted");
    gone.adSquad("lost").ad("unlisted");
    shop.delivers(day(shop, -12), day(shop, 0));
    gone.delete();
    for (Entity ad : world.all(AD)) {
      if (!landings.containsKey(ad.id())) {
        ad.partner.setJson("web_view_properties", "{}").remove("url_macro_parameters");
        Stream.of("deep_link_properties", "collection_properties").forEach(ad.partner::remove);
      }
    }
    snap = TestSnap.start(world);
  }

  abstract List<Map<String, Object>> query(String sql) throws Exception;

  @AfterAll
  void stopSnap() {
    snap.close();
  }

  Tap tap() {
    return Tap.on(snap).select(STREAMS);
  }

  @ParameterizedTest
  @CsvSource({"account, AD_ACCOUNT", "campaign, CAMPAIGN", "ad_squad, AD_SQUAD", "ad, AD"})
  void aLevelHasSnapsRows(String view, EntityKind level) throws Exception {
    assertHolds(view + "_report", days(level).stream().map(ViewChecks::cells).toList());
  }

  @Test
  void eachAdHasItsLandingPageOrNone() throws Exception {
    List<Map<String, Object>> expected = new ArrayList<>();
    for (OracleRow row : days(AD).rows()) {
      Map<String, Object> cells = withCreative(cells(row), row.entity());
      cells.putAll(landings.getOrDefault(row.id(), Map.of()));
      expected.add(cells);
    }
    assertHolds("url_report", expected);
  }

  @Test
  void aCreativeHasTheSumOfItsAds() throws Exception {
    Map<String, Map<String, Object>> expected = new HashMap<>();
    for (OracleRow row : days(AD).rows()) {
      Entity creative = row.entity().partner;
      Map<String, Object> cells = withCreative(cells(row), row.entity());
      cells.keySet().removeIf(column -> column.matches("(campaign|ad_squad|ad)_(id|name)"));
      if (!creative.isDeleted()) {
        cells.put("creative_type", snap.oracle().json(creative).get("type").asText());
      }
      expected
          .getOrDefault(creative.id() + row.date(), Map.of())
          .forEach(
              (column, other) -> {
                if (other instanceof BigDecimal number) {
                  cells.put(column, number.add((BigDecimal) cells.get(column)));
                }
              });
      expected.put(creative.id() + row.date(), cells);
    }
    assertThat(expected.size()).isLessThan(days(AD).rows().size());
    assertHolds("creative_report", List.copyOf(expected.values()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"account", "campaign", "ad_squad", "ad", "creative", "url"})
  void theFirstSixAddUpToTheAccountsSpend(String view) throws Exception {
    String sql = "SELECT SUM(spend_amount) AS total FROM %s_report WHERE ad_account_id = 'shop'";

    assertThat((BigDecimal) query(sql.formatted(view)).get(0).get("total"))
        .isPositive()
        .isEqualByComparingTo(amount(days(AD_ACCOUNT).inAccount("shop").sum("spend")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"country", "region"})
  void aPlaceHasSnapsRowsAndItsCampaignsSettings(String place) throws Exception {
    List<String> metrics = new ArrayList<>(METRICS.subList(0, place.equals("region") ? 3 : 5));
    metrics.addAll(List.of("shares", "saves"));
    List<Map<String, Object>> expected = new ArrayList<>();
    for (OracleRow row : days(CAMPAIGN).by(place).metrics(metrics).rows()) {
      Map<String, Object> cells = cells(row);
      cells.putAll(row.dimension());
      for (String field : List.of("status", "objective", "created_at", "start_time", "end_time")) {
        cells.put("campaign_" + field, field(row.entity(), field));
      }
      for (String field : List.of("daily_budget", "lifetime_spend_cap")) {
        cells.put("campaign_" + field + "_amount", field(row.entity(), field + "_micro"));
      }
      expected.add(cells);
    }
    assertHolds(place + "_report", expected);
  }

  @Test
  void whatIsActiveIsHeldAgainstItsBudgets() throws Exception {
    Entity flight = bank.campaign("flight");
    Entity sale = shop.campaign("sale");
    Map<String, Object> young = pacing(flight.adSquad("young"), 3);
    young.put("schedule_elapsed", new BigDecimal("0.3333"));

    assertHolds(
        "budget_pacing",
        List.of(
            pacing(sale, 7),
            pacing(flight, 7),
            pacing(sale.adSquad("broad"), 7),
            pacing(flight.adSquad("idle"), 7),
            young));
  }

  private Map<String, Object> pacing(Entity entity, int days) {
    Map<String, Object> cells = names(entity);
    String last = day(entity, -1);
    BigDecimal week = amount(snap.oracle().stats(entity).daily(day(entity, -7), last).sum("spend"));
    BigDecimal ever = amount(snap.oracle().stats(entity).sum("spend"));
    BigDecimal daily = (BigDecimal) field(entity, "daily_budget_micro");
    String cap = entity.kind() == CAMPAIGN ? "lifetime_spend_cap_micro" : "lifetime_budget_micro";
    cells.put("date", last);
    cells.put("level", entity.kind().name().toLowerCase(Locale.ROOT));
    cells.put("start_time", field(entity, "start_time"));
    cells.put("end_time", field(entity, "end_time"));
    cells.put("daily_budget_amount", daily);
    cells.put(
        "last_day_spend_amount",
        amount(snap.oracle().stats(entity).daily(last, last).sum("spend")));
    cells.put("spend_amount", week);
    cells.put("days", days);
    cells.put(
        "daily_pace", daily == null ? null : share(week, daily.multiply(new BigDecimal(days))));
    cells.put("lifetime_budget_amount", field(entity, cap));
    cells.put("lifetime_spend_amount", ever);
    cells.put("lifetime_budget_used", share(ever, (BigDecimal) field(entity, cap)));
    return cells;
  }

  private static BigDecimal share(BigDecimal part, BigDecimal whole) {
    return whole == null || whole.signum() == 0 ? null : part.divide(whole, 4, RoundingMode.DOWN);
  }

  private Object field(Entity entity, String name) {
    var value = snap.oracle().json(entity).get(name);
    if (value == null || value.isNumber()) {
      return value == null ? null : amount(value.asLong());
    }
    return name.matches(".*_(at|time)") ? Instant.parse(value.asText()) : value.asText();
  }

  private OracleQuery days(EntityKind level) {
    return snap.oracle().stats(level).daily(day(shop, -20), day(bank, 0)).metrics(METRICS);
  }

  private static Map<String, Object> cells(OracleRow row) {
    Map<String, Object> cells = names(row.entity());
    cells.put("date", row.date());
    cells.put("is_final", row.isFinal());
    for (String metric : row.metrics().keySet()) {
      boolean isMoney = metric.matches("spend|.*_value");
      cells.put(
          isMoney ? metric + "_amount" : metric,
          isMoney ? amount(row.count(metric)) : row.decimal(metric));
    }
    cells.put("total_conversions", cells.get("conversion_purchases"));
    return cells;
  }

  private static Map<String, Object> names(Entity entity) {
    Map<String, Object> cells = new HashMap<>(Map.of("currency", entity.currency()));
    for (EntityKind level : List.of(AD_ACCOUNT, CAMPAIGN, AD_SQUAD, AD)) {
      String stem = level.name().toLowerCase(Locale.ROOT);
      entity
          .above(level)
          .ifPresent(it -> cells.putAll(Map.of(stem + "_id", it.id(), stem + "_name", it.name())));
    }
    return cells;
  }

  private static Map<String, Object> withCreative(Map<String, Object> cells, Entity ad) {
    cells.put("creative_id", ad.partner.id());
    cells.put("creative_name", ad.partner.isDeleted() ? null : ad.partner.name());
    return cells;
  }

  private void assertHolds(String view, List<Map<String, Object>> expected) throws Exception {
    assertThat(texts(query("SELECT * FROM " + view)))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(texts(expected));
  }

  /** Without null cells. */
  private static List<Map<String, String>> texts(List<Map<String, Object>> rows) {
    List<Map<String, String>> all = new ArrayList<>();
    for (Map<String, Object> row : rows) {
      Map<String, String> texts = new HashMap<>();
      row.forEach(
          (column, value) -> {
            assertThat(value instanceof Double).as(column + " is inexact").isFalse();
            if (value != null) {
              texts.put(
                  column,
                  value instanceof BigDecimal number
                      ? number.stripTrailingZeros().toPlainString()
                      : value.toString());
            }
          });
      all.add(texts);
    }
    return all;
  }

  private static BigDecimal amount(long micros) {
    return BigDecimal.valueOf(micros, 6);
  }

  static String day(Entity entity, int fromToday) {
    return LocalDate.ofInstant(entity.world().now(), entity.zone()).plusDays(fromToday).toString();
  }

  private static Instant midnight(Entity entity, int fromToday) {
    return LocalDate.parse(day(entity, fromToday)).atStartOfDay(entity.zone()).toInstant();
  }
}
