package snapchatads.acceptance.property;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import snapchatads.acceptance.state.Readers;
import snapchatads.cli.console.StopSignal;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.Restatement;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.TestSnap;
import snapchatads.testkit.snap.Variant;

/**
 * One random case: a small world and a few runs, between which time passes, Snap restates and the
 * user changes settings. The seed decides all but the order in which the tap's threads finish.
 */
final class Story {
  private enum Mishap {
    NONE,
    FLAKY_REPLIES,
    REFUSED_ACCOUNT,
    STOP,
    BROKEN_STDOUT,
    KILL,
    RECORD_LIMIT
  }

  private static final List<String> ALL_ZONES =
      ZoneId.getAvailableZoneIds().stream().sorted().toList();
  private static final List<String> AWKWARD_ZONES =
      List.of(
          "America/Los_Angeles",
          "America/Santiago",
          "America/Havana",
          "Australia/Lord_Howe",
          "Asia/Kathmandu",
          "Pacific/Kiritimati",
          "Pacific/Pago_Pago",
          "Europe/Berlin");
  private static final List<Variant> VARIANTS =
      List.of(
          Variant.SMALL_PAGES,
          Variant.EMPTY_PAGES,
          Variant.IDLE_ENTITIES_LEFT_OUT,
          Variant.AD_SQUAD_BREAKDOWN_ON_ACCOUNT_REFUSED,
          Variant.DAY_LIMIT_COUNTS_ELAPSED_TIME,
          Variant.TIMES_IN_UTC);

  private final SplittableRandom random;
  private final World world = World.empty();
  private final Choices choices = new Choices();
  private final Warehouse warehouse = new Warehouse();
  private final List<String> events = new ArrayList<>();
  private final int mostAge;
  private LocalDate latestStart = LocalDate.MIN;

  /** Whether the target has records that its state does not account for. */
  private boolean unconfirmed;

  private boolean emptyRowsAsked;

  Story(long seed) {
    random = new SplittableRandom(seed);
    world.setNow(Instant.parse("2025-06-01T00:00:00Z").plusSeconds(random.nextInt(730 * 86_400)));
    choices.streams.add(pick(Choices.STREAMS));
    mostAge = isHourly() ? 16 : 75;
    choices.lookbackDays = pick(List.of(0, 5, 28, 28));
    choices.attribution = pick(Choices.ATTRIBUTIONS);
    choices.metrics = pick(Choices.METRICS);
    choices.start = random.nextBoolean() ? null : daysAgo(mostAge);
    addAccount();
    if (random.nextInt(4) == 0) {
      addAccount();
    }
  }

  void play() {
    try (TestSnap snap = TestSnap.start(world)) {
      snap.play(pick(VARIANTS));
      for (int runs = 1 + random.nextInt(3); runs > 0; runs--) {
        run(snap, random.nextInt(3) == 0 ? Mishap.NONE : pick(List.of(Mishap.values())));
        passTime();
        for (int count = random.nextInt(5); count > 0; count--) {
          restate();
        }
        // Only a state can tell the tap under which settings the target got its rows.
        for (int count = unconfirmed ? 0 : random.nextInt(3); count > 0; count--) {
          changeSettings();
        }
      }
      run(snap, Mishap.NONE);
    }
  }

  @Override
  public String toString() {
    return String.join("\n", events);
  }

  private void addAccount() {
    String id = "a" + world.all(EntityKind.AD_ACCOUNT).size();
    Entity account = world.account(id).inZone(anyZone());
    account.createdOn(
        today(account).minusDays(mostAge / 2 + random.nextInt(mostAge / 2)).toString());
    account.campaign(id + "c0").ad(id + "idle");
    for (int number = random.nextInt(3); number >= 0; number--) {
      Entity ad = account.campaign(id + "c" + number % 2).ad(id + "ad" + number);
      LocalDate first = daysAgo(random.nextBoolean() ? 6 : mostAge);
      LocalDate last = first.plusDays(random.nextInt(mostAge / 8));
      ad.delivers(first.toString(), last.toString());
      events.add("%s in %s delivers from %s to %s".formatted(ad, ad.zone(), first, last));
    }
  }

  private String anyZone() {
    String zone = pick(random.nextBoolean() ? AWKWARD_ZONES : ALL_ZONES);
    // Where midnight is off the hour, the oracle's hours are not the whole ones that the tap reads.
    boolean offTheHour =
        zone.matches(".*(Lord_Howe|LHI)")
            || world.now().atZone(ZoneId.of(zone)).getOffset().getTotalSeconds() % 3600 != 0;
    return offTheHour && isHourly() ? anyZone() : zone;
  }

  private boolean isHourly() {
    return choices.streams.get(0).granularity().equals("HOUR");
  }

  private void passTime() {
    int mostHours = pick(List.of(1, 30, 30, 24 * 6, 24 * mostAge * 2 / 3));
    world.setNow(world.now().plus(Duration.ofMinutes(random.nextInt(mostHours * 60))));
  }

  /** Changes a day within the look-back, preferably one that has numbers. */
  private void restate() {
    Entity ad =
        pick(
            world.all(EntityKind.AD).stream().filter(each -> !each.id().endsWith("idle")).toList());
    LocalDate today = today(ad);
    int lookback = Math.max(3, choices.lookbackDays);
    List<LocalDate> days = new ArrayList<>(List.of(today.minusDays(random.nextInt(lookback + 1))));
    new Oracle(world)
        .stats(ad)
        .daily(today.minusDays(lookback).toString(), today.toString())
        .rows()
        .forEach(row -> days.add(row.date()));
    LocalDate day = pick(days);
    Restatement numbers = ad.on(day.toString());
    String change =
        pick(List.of("clear", "clear", "withdraw", "spend", "conversion_purchases", "unlist"));
    switch (change) {
      case "clear" -> numbers.clear();
      case "withdraw" -> numbers.withdraw(pick(List.of("us", "ca", "au", "de")));
      case "unlist" -> ad.unlist().on(day.toString()).clear();
      default -> numbers.set(change, 1 + random.nextInt(9));
    }
    events.add("%s on %s: %s".formatted(ad, day, change));
  }

  private void changeSettings() {
    switch (random.nextInt(10)) {
      case 0, 1 -> choices.start = random.nextInt(4) == 0 ? null : daysAgo(mostAge);
      case 2 -> choices.end = choices.end == null ? daysAgo(mostAge) : null;
      case 3, 4 -> choices.attribution = pick(Choices.ATTRIBUTIONS);
      case 5 -> choices.metrics = pick(Choices.METRICS);
      case 6 -> choices.lookbackDays = random.nextInt(choices.lookbackDays, 36);
      case 7 -> choices.omitEmpty = !choices.omitEmpty;
      case 8 -> addAccount();
      default -> {
        Choices.ChosenStream stream = pick(Choices.STREAMS);
        if (!choices.streams.contains(stream) && !stream.granularity().equals("HOUR")) {
          choices.streams.add(stream);
        }
      }
    }
    if (choices.start != null && choices.end != null && choices.end.isBefore(choices.start)) {
      choices.end = null;
    }
  }

  private void run(TestSnap snap, Mishap mishap) {
    events.add("run at %s with %s: %s".formatted(world.now(), mishap, choices));
    if (choices.start != null && choices.start.isAfter(latestStart)) {
      latestStart = choices.start;
    }
    Tap tap = choices.applyTo(Tap.on(snap)).state(warehouse.state());
    TapRun run = spoil(tap, snap.heal(), mishap).run();
    List<JsonNode> messages = run.messages();
    if (mishap == Mishap.KILL) {
      messages = messages.subList(0, random.nextInt(messages.size()));
    }
    boolean whole =
        mishap != Mishap.KILL && (mishap != Mishap.BROKEN_STDOUT || run.exitCode() == 0);
    boolean confirmed = whole && mishap != Mishap.RECORD_LIMIT;
    warehouse.load(messages, confirmed);
    events.add(
        "  exit %s, %s messages, state %s"
            .formatted(run.exitCode(), messages.size(), warehouse.state()));
    unconfirmed |= !confirmed;
    emptyRowsAsked |= !choices.omitEmpty;
    if (!emptyRowsAsked) {
      assertThat(run.stdout()).as("rows of ads that never delivered").doesNotContain("idle\"");
    }
    if (mishap == Mishap.NONE) {
      run.succeeded();
    }
    if (whole && !messages.isEmpty()) {
      assertThat(messages.get(messages.size() - 1).get("type").asText()).isEqualTo("STATE");
    }
    if (confirmed && run.exitCode() == 0) {
      unconfirmed = false;
      new Audit(world, warehouse, choices, latestStart).check();
    }
  }

  private Tap spoil(Tap tap, TestSnap snap, Mishap mishap) {
    switch (mishap) {
      case FLAKY_REPLIES -> snap.flaky(0.2, random.nextLong());
      case REFUSED_ACCOUNT ->
          snap.when(Calls.stats().and(snap.underAccount("a0")))
              .after(random.nextInt(3))
              .always(Fault.status(400));
      default -> {}
    }
    StopSignal signal = new StopSignal();
    return switch (mishap) {
      case STOP ->
          tap.stoppedBy(signal).pipeTo(Readers.afterWrites(random.nextInt(4), signal::raise));
      case BROKEN_STDOUT ->
          tap.pipeTo(
              Readers.afterWrites(
                  random.nextInt(4),
                  () -> {
                    throw new IOException("Broken pipe");
                  }));
      case RECORD_LIMIT -> tap.set("record_limit", 1 + random.nextInt(5));
      default -> tap;
    };
  }

  private LocalDate today(Entity entity) {
    return LocalDate.ofInstant(world.now(), entity.zone());
  }

  private LocalDate daysAgo(int most) {
    return LocalDate.ofInstant(world.now(), ZoneId.of("UTC")).minusDays(random.nextInt(most));
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
