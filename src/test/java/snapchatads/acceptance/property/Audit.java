package snapchatads.acceptance.property;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.Oracle;

/**
 * Holds a destination's rows against the simulator's data, for the days that the settings ask for.
 */
record Audit(World world, StoryTarget target, Choices choices) {
  private static final int LEDGER_DAYS = 35;

  /** One stream of one account, as Snap has it and as the destination has it, by key. */
  private record SideBySide(
      Choices.ChosenStream stream,
      Entity account,
      Map<String, Oracle.OracleRow> expected,
      Map<String, StoryTarget.HeldRow> found) {
    /** The last that the row covers. */
    LocalDate day(String key) {
      Instant start =
          expected.containsKey(key) ? expected.get(key).start() : found.get(key).start(stream);
      return stream.isSeries()
          ? stream.lastDay(LocalDate.ofInstant(start, account.zone()))
          : LocalDate.MAX;
    }

    long expectedSpend(String key) {
      return expected.containsKey(key) ? expected.get(key).count("spend") : 0;
    }

    long foundSpend(String key) {
      return found.containsKey(key) ? found.get(key).count("spend") : 0;
    }

    Set<String> keys() {
      Set<String> keys = new TreeSet<>(expected.keySet());
      keys.addAll(found.keySet());
      return keys;
    }
  }

  /**
   * Every row is right.
   *
   * @param latestStart the latest start date of any run so far
   * @param lied whether Snap has lied: only spend has a witness, so an old row without any can stay
   *     wrong
   */
  void checkRows(LocalDate latestStart, boolean lied) {
    for (SideBySide each : sideBySide()) {
      List<String> wrong = new ArrayList<>();
      for (String key : each.keys()) {
        LocalDate today = today(each.account());
        LocalDate day = each.day(key);
        boolean unwitnessed =
            lied
                && each.expectedSpend(key) == 0
                && each.foundSpend(key) == 0
                && day.isBefore(today.minusDays(choices.lookbackDays));
        String expected = describe(each.expected().get(key), each.stream());
        String found = describe(each.found().get(key), each.stream());
        if (!expected.equals(found) && !unwitnessed && !isUnknownToLedger(each, key, latestStart)) {
          wrong.add(key + ": " + found + " instead of " + expected);
        }
      }
      assertThat(wrong)
          .as("wrong rows in %s of %s", each.stream().name(), each.account())
          .isEmpty();
    }
  }

  /** The limits that docs/state.md states: no ledger knows these rows, so they are never zeroed. */
  private boolean isUnknownToLedger(SideBySide each, String key, LocalDate latestStart) {
    LocalDate day = each.day(key);
    boolean forgotten =
        day.isBefore(latestStart) && day.isBefore(today(each.account()).minusDays(LEDGER_DAYS));
    return target.needsLedger()
        && !each.expected().containsKey(key)
        && (!each.found().get(key).recorded() || forgotten);
  }

  /** Every finalized day of a stream that can be added up has its exact spend. */
  void checkFinalSpend(LocalDate latestStart) {
    for (SideBySide each : sideBySide()) {
      Map<LocalDate, Long> excess = new TreeMap<>();
      for (String key : each.keys()) {
        if (each.stream().isSeries()
            && each.stream().dimension().isEmpty()
            && isFinal(each, key)
            && !isUnknownToLedger(each, key, latestStart)) {
          excess.merge(each.day(key), each.foundSpend(key) - each.expectedSpend(key), Long::sum);
        }
      }
      excess.values().removeIf(micros -> micros == 0);
      assertThat(excess)
          .as("wrong spend in %s of %s", each.stream().name(), each.account())
          .isEmpty();
    }
  }

  /**
   * The rows that the destination has with spend and should have, each as its stream, account and
   * key.
   */
  Set<String> rowsWithSpend() {
    Set<String> rows = new HashSet<>();
    for (SideBySide each : sideBySide()) {
      each.keys().stream()
          .filter(key -> each.foundSpend(key) > 0 && each.expectedSpend(key) > 0)
          .forEach(key -> rows.add(name(each, key)));
    }
    return rows;
  }

  /**
   * None of these rows has gone.
   *
   * @param silence whether all levels were empty alike, which on under three days is a restatement
   */
  void checkNoneTaken(Set<String> before, boolean silence) {
    for (SideBySide each : sideBySide()) {
      List<String> taken =
          each.keys().stream()
              .filter(key -> before.contains(name(each, key)) && !each.found().containsKey(key))
              .toList();
      if (silence && each.stream().isSeries()) {
        assertThat(taken.stream().filter(key -> isFinal(each, key)).map(each::day).distinct())
            .as("days taken from %s of %s", each.stream().name(), each.account())
            .hasSizeLessThan(3);
      } else {
        assertThat(taken)
            .as("rows taken from %s of %s", each.stream().name(), each.account())
            .isEmpty();
      }
    }
  }

  private static String name(SideBySide each, String key) {
    return each.stream().name() + " " + each.account().id() + " " + key;
  }

  private boolean isFinal(SideBySide each, String key) {
    return each.day(key).isBefore(today(each.account()).minusDays(3));
  }

  private String describe(Oracle.OracleRow row, Choices.ChosenStream stream) {
    return row == null
        ? "none"
        : choices.metrics.stream().map(row::count).toList()
            + " "
            + (stream.isSeries() && row.isFinal())
            + (hasTodaysName(row.id(), stream) ? " " + row.entity().name() : "");
  }

  private String describe(StoryTarget.HeldRow row, Choices.ChosenStream stream) {
    return row == null
        ? "none"
        : choices.metrics.stream().map(row::count).toList()
            + " "
            + row.text("is_final").equals("true")
            + (hasTodaysName(row.text("id"), stream) ? " " + row.text("name") : "");
  }

  private boolean hasTodaysName(String id, Choices.ChosenStream stream) {
    return !target.needsLedger()
        && choices.end == null
        && world.find(stream.level(), id).orElseThrow().isListed();
  }

  private List<SideBySide> sideBySide() {
    List<SideBySide> all = new ArrayList<>();
    for (Choices.ChosenStream stream : choices.streams) {
      List<StoryTarget.HeldRow> rows = target.rows(stream.name());
      for (Entity account : world.all(EntityKind.AD_ACCOUNT)) {
        LocalDate today = today(account);
        LocalDate first =
            choices.start == null
                ? LocalDate.ofInstant(account.created(), account.zone())
                : choices.start;
        LocalDate last = choices.end == null || choices.end.isAfter(today) ? today : choices.end;
        if (!last.isBefore(first)) {
          all.add(
              new SideBySide(
                  stream,
                  account,
                  expected(stream, account, first.toString(), last.toString()),
                  found(rows, stream, account, first, last)));
        }
      }
    }
    return all;
  }

  private Map<String, StoryTarget.HeldRow> found(
      List<StoryTarget.HeldRow> rows,
      Choices.ChosenStream stream,
      Entity account,
      LocalDate first,
      LocalDate last) {
    Map<String, StoryTarget.HeldRow> found = new TreeMap<>();
    for (StoryTarget.HeldRow row : rows) {
      Instant start = row.start(stream);
      LocalDate day = start == null ? last : LocalDate.ofInstant(start, account.zone());
      if (row.text("ad_account_id").equals(account.id())
          && !stream.lastDay(day).isBefore(first)
          && !day.isAfter(last)
          && choices.metrics.stream().anyMatch(metric -> row.count(metric) != 0)) {
        assertThat(found.put(key(row.text("id"), start, row.text("country")), row))
            .as("a row twice")
            .isNull();
      }
    }
    return found;
  }

  private Map<String, Oracle.OracleRow> expected(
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
          case "WEEK", "MONTH" -> query.periods(stream.granularity(), first, last);
          case "TOTAL" -> query.total(first, last);
          default -> query;
        };
    Map<String, Oracle.OracleRow> rows = new TreeMap<>();
    for (Oracle.OracleRow row :
        (stream.dimension().isEmpty() ? query : query.by("country")).rows()) {
      rows.put(
          key(
              row.id(),
              stream.isSeries() ? row.start() : null,
              row.dimension().getOrDefault("country", "")),
          row);
    }
    return rows;
  }

  private LocalDate today(Entity account) {
    return LocalDate.ofInstant(world.now(), account.zone());
  }

  private static String key(String id, Instant start, String country) {
    return id + " " + start + " " + country;
  }
}
