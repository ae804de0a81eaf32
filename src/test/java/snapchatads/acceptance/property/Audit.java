package snapchatads.acceptance.property;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.Oracle;

/**
 * Holds a target's tables against the simulator's data, for the days that the settings ask for.
 *
 * @param latestStart the latest start date of any run so far
 */
record Audit(World world, Warehouse warehouse, Choices choices, LocalDate latestStart) {
  private static final int LEDGER_DAYS = 35;

  private record RowValues(List<Long> metrics, boolean isFinal) {
    boolean isEmpty() {
      return metrics.stream().allMatch(value -> value == 0);
    }
  }

  void check() {
    for (Entity account : world.all(EntityKind.AD_ACCOUNT)) {
      LocalDate today = LocalDate.ofInstant(world.now(), account.zone());
      LocalDate first =
          choices.start == null
              ? LocalDate.ofInstant(account.created(), account.zone())
              : choices.start;
      LocalDate last = choices.end == null || choices.end.isAfter(today) ? today : choices.end;
      if (!last.isBefore(first)) {
        choices.streams.forEach(stream -> check(stream, account, first, last, today));
      }
    }
  }

  private void check(
      Choices.ChosenStream stream,
      Entity account,
      LocalDate first,
      LocalDate last,
      LocalDate today) {
    Map<String, RowValues> expected = expected(stream, account, first.toString(), last.toString());
    Map<String, RowValues> found = new TreeMap<>();
    for (Warehouse.StoredRow row : warehouse.rows(stream.name())) {
      JsonNode record = row.record();
      Instant start = stream.isSeries() ? Instant.parse(record.get("start_time").asText()) : null;
      LocalDate day = start == null ? last : LocalDate.ofInstant(start, account.zone());
      String key = key(record.get("id").asText(), start, record.path("country").asText());
      RowValues values =
          new RowValues(
              choices.metrics.stream().map(name -> record.path(name).asLong()).toList(),
              stream.isSeries() && record.get("is_final").asBoolean());
      // The limits that docs/state.md states: no ledger knows these rows, so they are never zeroed.
      boolean forgotten =
          stream.isSeries()
              && day.isBefore(latestStart)
              && day.isBefore(today.minusDays(LEDGER_DAYS));
      boolean excused = !expected.containsKey(key) && (!row.confirmed() || forgotten);
      if (record.get("ad_account_id").asText().equals(account.id())
          && !day.isBefore(first)
          && !day.isAfter(last)
          && !values.isEmpty()
          && !excused) {
        found.put(key, values);
      }
    }
    Set<String> keys = new TreeSet<>(expected.keySet());
    keys.addAll(found.keySet());
    assertThat(
            keys.stream()
                .filter(key -> !Objects.equals(found.get(key), expected.get(key)))
                .map(key -> key + ": " + found.get(key) + " instead of " + expected.get(key)))
        .as("wrong rows in %s of %s", stream.name(), account)
        .isEmpty();
  }

  private Map<String, RowValues> expected(
      Choices.ChosenStream stream, Entity account, String first, String last) {
    List<String> attribution = choices.attribution;
    Oracle.OracleQuery query =
        new Oracle(world)
            .stats(stream.level())
            .inAccount(account.id())
            .metrics(choices.metrics)
            .attribution(attribution.get(0), attribution.get(1), attribution.get(2));
    query =
        switch (stream.granularity()) {
          case "HOUR" -> query.hourly(first, last);
          case "DAY" -> query.daily(first, last);
          case "TOTAL" -> query.total(first, last);
          default -> query;
        };
    Map<String, RowValues> rows = new TreeMap<>();
    for (Oracle.OracleRow row :
        (stream.dimension().isEmpty() ? query : query.by("country")).rows()) {
      rows.put(
          key(
              row.id(),
              stream.isSeries() ? row.start() : null,
              row.dimension().getOrDefault("country", "")),
          new RowValues(
              choices.metrics.stream().map(row::count).toList(),
              stream.isSeries() && row.isFinal()));
    }
    return rows;
  }

  private static String key(String id, Instant start, String country) {
    return id + " " + start + " " + country;
  }
}
