package snapchatads.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.Tap;
import snapchatads.TapRun;
import snapchatads.demo.Entity;
import snapchatads.demo.Kind;
import snapchatads.demo.Oracle;
import snapchatads.demo.Simulator;
import snapchatads.demo.World;
import snapchatads.demo.WorldPlan;

/** Every cell of the daily and hourly streams, east and west of UTC and over both clock changes. */
final class StatsCellsTest {
  @ParameterizedTest
  @CsvSource({
    "daily, 2026-02-25, 2026-04-06",
    "daily, 2026-09-28, 2026-11-04",
    "hourly, 2026-03-05, 2026-03-13",
    "hourly, 2026-03-28, 2026-03-30",
    "hourly, 2026-10-24, 2026-11-03"
  })
  void equalTheSimulatorsData(String granularity, String first, String last) {
    World world =
        new WorldPlan()
            .now(last + "T09:30:00Z")
            .accounts(3)
            .zones("America/Los_Angeles", "Europe/Oslo", "Australia/Sydney")
            .perAccount(2, 3, 5)
            .eventful()
            .build();
    Oracle oracle = new Oracle(world);
    TapRun run;
    try (Simulator snap = Simulator.start(world)) {
      run =
          Tap.on(snap, world)
              .startDate(first)
              .endDate(last)
              .select("*_stats_" + granularity)
              .sync()
              .succeeded();
    }

    assertThat(run.warnings()).isEmpty();
    Map.of(
            "ad_account",
            Kind.AD_ACCOUNT,
            "campaign",
            Kind.CAMPAIGN,
            "ad_squad",
            Kind.AD_SQUAD,
            "ad",
            Kind.AD)
        .forEach(
            (level, kind) -> {
              List<Map<String, Object>> records = run.records(level + "_stats_" + granularity);
              List<String> metrics =
                  records.get(0).keySet().stream().filter(oracle::isMetric).toList();
              Oracle.Query query = oracle.stats(kind).metrics(metrics);
              List<Oracle.Row> rows =
                  (granularity.equals("daily")
                          ? query.daily(first, last)
                          : query.hourly(first, last))
                      .rows();
              Map<String, Map<String, Object>> sent = new HashMap<>();
              records.forEach(
                  each -> sent.put(each.get("id") + " " + each.get("start_time"), each));

              assertThat(metrics).hasSizeGreaterThan(50);
              assertThat(records).hasSameSizeAs(rows);
              for (Oracle.Row row : rows) {
                assertThat(comparable(sent.get(row.id() + " " + row.start())))
                    .isEqualTo(comparable(expected(row)));
              }
            });
  }

  private static Map<String, Object> expected(Oracle.Row row) {
    Entity entity = row.entity();
    Map<String, Object> cells = new HashMap<>(row.metrics());
    cells.put("id", entity.id());
    cells.put("name", entity.name());
    cells.put("date", row.date().toString());
    cells.put("start_time", row.start().toString());
    cells.put("end_time", row.end().toString());
    cells.put("currency", entity.currency());
    cells.put("timezone", entity.zone().getId());
    cells.put("is_final", row.isFinal());
    cells.put("swipe_up_attribution_window", "28_DAY");
    cells.put("view_attribution_window", "1_DAY");
    cells.put("action_report_time", "conversion");
    Map.of("ad_account", Kind.AD_ACCOUNT, "campaign", Kind.CAMPAIGN, "ad_squad", Kind.AD_SQUAD)
        .forEach(
            (level, kind) ->
                entity
                    .above(kind)
                    .filter(parent -> kind == Kind.AD_ACCOUNT || kind != entity.kind())
                    .ifPresent(
                        parent -> {
                          cells.put(level + "_id", parent.id());
                          cells.put(level + "_name", parent.name());
                        }));
    for (String micros : List.of("spend", "conversion_purchases_value")) {
      cells.put(micros + "_amount", row.decimal(micros).movePointLeft(6));
    }
    return cells;
  }

  /** So that 2, 2.0 and 2.000000 are equal. */
  private static Map<String, Object> comparable(Map<String, Object> cells) {
    Map<String, Object> plain = new TreeMap<>(cells);
    plain.replaceAll(
        (name, value) ->
            value instanceof Number
                ? new BigDecimal(value.toString()).stripTrailingZeros()
                : value);
    return plain;
  }
}
