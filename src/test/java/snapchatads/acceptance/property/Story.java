package snapchatads.acceptance.property;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import snapchatads.demo.http.Call;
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
  private static final Pattern CURE =
      Pattern.compile("an outage.*(--backfill \\S+ --account \\w+)");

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

  private final List<String> events = new ArrayList<>();
  private final int mostAge;
  private LocalDate latestStart = LocalDate.MIN;

  /** Whether the target has records that its state does not account for. */
  private boolean unconfirmed;

  private boolean emptyRowsAsked;
  private boolean lied;
  private boolean cleared;
  private StoryTarget target;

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

  void play(Function<TestSnap, StoryTarget> targets) {
    try (TestSnap snap = TestSnap.start(world);
        StoryTarget opened = targets.apply(snap)) {
      target = opened;
      snap.play(pick(VARIANTS));
      for (int runs = 1 + random.nextInt(3); runs > 0; runs--) {
        run(
            snap,
            pick(
                List.of(
                    Mishap.NONE,
                    Mishap.LIE,
                    pick(List.of(Mishap.values())),
                    pick(List.of(Mishap.values())))));
        passTime();
        for (int count = random.nextInt(5); count > 0; count--) {
          restate();
        }
        // Only a state can tell the tap under which settings the target got its rows.
        for (int count = unconfirmed && target.needsLedger() ? 0 : random.nextInt(3);
            count > 0;
            count--) {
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
        pick(
            List.of(
                "clear", "clear", "withdraw", "spend", "conversion_purchases", "unlist", "rename"));
    switch (change) {
      case "clear" -> numbers.clear();
      case "withdraw" -> numbers.withdraw(pick(List.of("us", "ca", "au", "de")));
      case "unlist" -> ad.unlist().on(day.toString()).clear();
      case "rename" ->
          ad.named("ad " + random.nextInt())
              .above(EntityKind.CAMPAIGN)
              .orElseThrow()
              .named("campaign " + random.nextInt());
      // A difference of up to a hundredth confirms a day.
      case "spend" -> numbers.set(change, random.nextInt(1_000_000, 900_000_000));
      default -> numbers.set(change, 1 + random.nextInt(9));
    }
    cleared |= change.equals("clear") || change.equals("unlist");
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

  private void run(TestSnap snap, Mishap planned) {
    // Rows that no state knows are as good as unread.
    Mishap mishap = planned == Mishap.SILENCE && unconfirmed ? Mishap.LIE : planned;
    mishap = mishap == Mishap.BROKEN_STDOUT && !target.needsLedger() ? Mishap.KILL : mishap;
    events.add("run at %s with %s: %s".formatted(world.now(), mishap, choices));
    if (choices.start != null && choices.start.isAfter(latestStart)) {
      latestStart = choices.start;
    }
    Audit audit = new Audit(world, target, choices);
    boolean lies = mishap == Mishap.LIE || mishap == Mishap.SILENCE;
    Set<String> before = lies ? audit.rowsWithSpend() : Set.of();
    Tap tap = choices.applyTo(Tap.on(snap));
    TapRun run = target.run(spoil(tap, snap.heal(), mishap), mishap, random);
    snap.heal();
    events.add("  exit %s, %s, %s".formatted(run.exitCode(), run.errors(), target));
    lied |= lies;
    unconfirmed |= !mishap.keepsState(run);
    emptyRowsAsked |= !choices.omitEmpty;
    if (!emptyRowsAsked) {
      assertThat(run.stdout()).as("rows of ads that never delivered").doesNotContain("idle\"");
    }
    if (lies) {
      audit.checkNoneTaken(before, mishap == Mishap.SILENCE);
    }
    if (mishap == Mishap.SILENCE) {
      repairFirstReads(tap, run);
    } else if (mishap == Mishap.LIE && run.exitCode() == 0) {
      audit.checkFinalSpend(latestStart);
    } else if (mishap == Mishap.NONE || (!lies && mishap.keepsState(run) && run.exitCode() == 0)) {
      acceptSilence(tap, run).succeeded();
      unconfirmed = false;
      audit.checkRows(latestStart, lied);
    }
  }

  /** Nothing contradicts an account that is empty at every level when its days are first read. */
  private void repairFirstReads(Tap tap, TapRun run) {
    for (Entity account : world.all(EntityKind.AD_ACCOUNT)) {
      for (Choices.ChosenStream stream : choices.streams) {
        boolean noticed =
            run.errors().stream()
                .anyMatch(
                    error ->
                        error.contains("(" + account.id() + ")")
                            && error.contains("so " + stream.name() + " keeps"));
        LocalDate first =
            choices.start == null
                ? LocalDate.ofInstant(account.created(), account.zone())
                : choices.start;
        LocalDate last = choices.end == null ? today(account) : choices.end;
        if (!noticed && stream.isSeries() && !last.isBefore(first)) {
          events.add("  back-fill of %s for %s".formatted(stream.name(), account));
          Tap backfill =
              tap.select(stream.name())
                  .options("--backfill", first + ".." + last, "--account", account.id());
          target.run(backfill, Mishap.NONE, random).succeeded();
        }
      }
    }
  }

  /** Where Snap has truly withdrawn all spend, the user does what the error says. */
  private TapRun acceptSilence(Tap tap, TapRun run) {
    List<String> cures = CURE.matcher(run.stderr()).results().map(match -> match.group(1)).toList();
    if (cures.isEmpty() || !cleared) {
      return run;
    }
    events.add("  accepted with " + cures);
    cures.forEach(
        cure -> target.run(tap.options(cure.split(" ")), Mishap.NONE, random).succeeded());
    return target.run(tap, Mishap.NONE, random);
  }

  private Tap spoil(Tap tap, TestSnap snap, Mishap mishap) {
    switch (mishap) {
      case FLAKY_REPLIES -> snap.flaky(0.2, random.nextLong());
      case REFUSED_ACCOUNT ->
          snap.when(Calls.stats().and(snap.underAccount("a0")))
              .after(random.nextInt(3))
              .always(Fault.status(400));
      case LIE -> lie(snap);
      case SILENCE -> snap.when(Calls.stats()).always(pick(List.of(Fault.empty(), Fault.zeroed())));
      default -> {}
    }
    return mishap == Mishap.RECORD_LIMIT ? tap.set("record_limit", 1 + random.nextInt(5)) : tap;
  }

  private void lie(TestSnap snap) {
    EntityKind level =
        random.nextInt(3) > 0
            ? pick(choices.streams).level()
            : pick(List.of(EntityKind.AD_ACCOUNT, EntityKind.CAMPAIGN));
    Fault lie = pick(Fault.ofLies());
    String day = daysAgo(mostAge).toString();
    // Creatives may fall short for good reasons, so a lasting lie about them is only a warning.
    String where =
        level == EntityKind.CREATIVE
            ? "once"
            : pick(List.of("everywhere", "everywhere", "once", "first pages", "later pages", day));
    Predicate<Call> calls =
        switch (where) {
          case "everywhere", "once" -> Calls.any();
          case "first pages" -> Calls.firstPage();
          case "later pages" -> Calls.laterPage();
          default -> Calls.covering(day);
        };
    // Dimensions are estimates, so nothing contradicts a reply of theirs unless it is wholly empty.
    if (!where.equals("everywhere") || !lie.toString().matches("(empty|zeroed).*")) {
      calls = calls.and(call -> !call.has("report_dimension"));
    }
    snap.when(Calls.statsOf(level).and(calls))
        .times(where.equals("once") ? 1 : Integer.MAX_VALUE, lie);
    events.add("  %s is %s, %s".formatted(level, lie, where));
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
