package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.snap.Oracle;

/** Holds a stats stream's records against the simulator's data, cell by cell. */
public final class ExpectedCells {
  static final Map<String, EntityKind> LEVELS =
      Map.of(
          "ad_account",
          EntityKind.AD_ACCOUNT,
          "campaign",
          EntityKind.CAMPAIGN,
          "ad_squad",
          EntityKind.AD_SQUAD,
          "ad",
          EntityKind.AD);

  private static final List<String> ATTRIBUTION =
      List.of("swipe_up_attribution_window", "view_attribution_window", "action_report_time");

  private ExpectedCells() {}

  public static void assertEqual(
      List<Map<String, Object>> records, Oracle oracle, Oracle.OracleQuery query) {
    assertEqual(records, oracle, query, List.of("28_DAY", "1_DAY", "conversion"));
  }

  static void assertEqual(
      List<Map<String, Object>> records,
      Oracle oracle,
      Oracle.OracleQuery query,
      List<String> attribution) {
    assertThat(records).isNotEmpty();
    Set<String> columns = records.get(0).keySet();
    query.metrics(columns.stream().filter(oracle::isMetric).toList());
    query.attribution(attribution.get(0), attribution.get(1), attribution.get(2));
    Stream<Map<String, Object>> expected =
        query.stream()
            // In these worlds the finer age groups hold all of it.
            .filter(row -> !"35+".equals(row.dimension().get("age_bucket")))
            .map(row -> cells(row, attribution, columns));

    assertThat(sorted(records.stream())).isEqualTo(sorted(expected));
  }

  static long sum(List<Map<String, Object>> records, String metric) {
    return records.stream().mapToLong(record -> (Long) record.get(metric)).sum();
  }

  private static Map<String, Object> cells(
      Oracle.OracleRow row, List<String> attribution, Set<String> columns) {
    Entity entity = row.entity();
    Map<String, Object> cells = new HashMap<>(row.metrics());
    cells.put("id", entity.id());
    // A video may have none.
    cells.put(
        "name",
        entity.kind() == EntityKind.MEDIA
            ? new Oracle(entity.world()).json(entity).path("name").textValue()
            : entity.name());
    cells.put("date", row.date());
    cells.put("start_time", row.start());
    cells.put("end_time", row.end());
    cells.put("currency", entity.currency());
    cells.put("timezone", entity.zone());
    cells.put("is_final", row.isFinal());
    for (int i = 0; i < ATTRIBUTION.size(); i++) {
      cells.put(ATTRIBUTION.get(i), attribution.get(i));
    }
    LEVELS.forEach(
        (level, kind) ->
            entity
                .above(kind)
                .ifPresent(
                    parent -> {
                      cells.put(level + "_id", parent.id());
                      cells.put(level + "_name", parent.name());
                    }));
    row.metrics()
        .keySet()
        .forEach(name -> cells.put(name + "_amount", row.decimal(name).movePointLeft(6)));
    cells.keySet().retainAll(columns);
    row.dimension()
        .forEach(
            (key, value) ->
                cells.put(key.equals("interest_category_id") ? "lifestyle_category" : key, value));
    return cells;
  }

  /** As text, in which 2, 2.0 and 2.000000 are the same. */
  private static List<String> sorted(Stream<Map<String, Object>> rows) {
    return rows.map(
            row -> {
              Map<String, Object> plain = new TreeMap<>(row);
              plain.replaceAll(
                  (name, value) ->
                      value instanceof Number
                          ? new BigDecimal(value.toString()).stripTrailingZeros()
                          : value);
              return plain.toString();
            })
        .sorted()
        .toList();
  }
}
