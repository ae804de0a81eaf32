package snapchatads.acceptance.load;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.support.DaemonThreads;
import snapchatads.testkit.Launched;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.load.LoadedRows;
import snapchatads.testkit.snap.TestSnap;

/**
 * Kills {@code load} the moment that it is seen to change a destination, on a first run or on a
 * later one. For a long trial: {@code mvn verify -Dit.test=FolderKillIT -Dkills=100}.
 */
public abstract class KilledLoads<D extends LoadedRows> {
  private static final int KILLS = Integer.getInteger("kills", 2);
  private static final int SIGKILL = 137;
  private static final int MOST_CHANGES = 8;
  private static final Map<String, EntityKind> STATS =
      Map.of("campaign_stats_daily", EntityKind.CAMPAIGN, "ad_stats_daily", EntityKind.AD);

  private final LocalDate first = LocalDate.now(UTC).minusDays(125);
  private final LocalDate last = LocalDate.now(UTC).minusDays(6);
  @AutoClose private final TestSnap yesterday = serve(false);
  @AutoClose private final TestSnap today = serve(true);

  protected abstract D newDestination();

  /** Quick looks at the destination, each of which changes in another phase of a run. */
  protected abstract List<Supplier<Object>> gauges(D destination);

  /** What the kill has interrupted, for the report. */
  protected abstract String phase(D destination);

  /** Called after the run that follows the kill. */
  protected abstract void assertNothingIsLeftOver(D destination);

  private TestSnap serve(boolean restated) {
    TestSnap snap = TestSnap.start(World.empty()).rememberReplies();
    for (String id : List.of("a", "b")) {
      Entity campaign = snap.account(id).campaign(id + "-c").named(restated ? "New" : "Old");
      Entity changing = campaign.adSquad(id + "-s").ad(id + "-ad1");
      // Enough rows for a folder to write them before the run ends.
      for (int ad = 2; ad <= 22; ad++) {
        campaign.adSquad(id + "-s2").ad(id + "-ad" + ad);
      }
      snap.account(id).delivers(first.toString(), last.toString());
      if (restated) {
        changing.spends(last.minusDays(1).toString(), 1_000_000).on(last.toString()).clear();
      }
    }
    return snap;
  }

  private Tap tap(TestSnap snap) {
    return Tap.on(snap)
        .startDate(first.toString())
        .endDate(last.toString())
        .select("campaigns", "ads", "campaign_stats_daily", "ad_stats_daily")
        .variable("JAVA_OPTS", "-Xmx256m");
  }

  @Test
  final void eachKillLeavesWholeRowsAndTheNextRunCompletesThem() {
    Map<String, Integer> phases = new TreeMap<>();
    for (int seed = 0; seed < KILLS; seed++) {
      int changes = 1 + new SplittableRandom(seed).nextInt(MOST_CHANGES);
      String phase;
      while ((phase = trial(seed, changes)) == null) {
        changes /= 2;
      }
      phases.merge(phase, 1, Integer::sum);
    }
    System.out.println(KILLS + " kills: " + phases);
  }

  /** Null if the run ended before it could be killed. */
  private String trial(int seed, int changes) {
    try (D destination = newDestination()) {
      boolean laterRun = seed % 2 == 0;
      if (laterRun) {
        destination.load(tap(yesterday)).succeeded();
      }
      List<Supplier<Object>> gauges = gauges(destination);
      TapRun run = killAfter(changes, gauges.get(seed / 2 % gauges.size()), destination);
      if (run.exitCode() != SIGKILL) {
        run.succeeded();
        return null;
      }
      String phase = phase(destination);
      STATS.forEach(
          (stream, level) -> {
            List<String> whole = new ArrayList<>(expected(today, level, "New"));
            whole.addAll(expected(yesterday, level, "New"));
            whole.addAll(expected(yesterday, level, "Old"));
            assertThat(found(destination, stream)).as("after kill %d", seed).isSubsetOf(whole);
            assertThat(found(destination, stream))
                .map(row -> row.substring(0, row.indexOf(':')))
                .doesNotHaveDuplicates()
                .hasSizeGreaterThanOrEqualTo(laterRun ? expected(today, level, "").size() : 0);
          });

      destination.load(tap(today)).succeeded();

      STATS.forEach(
          (stream, level) ->
              assertThat(found(destination, stream))
                  .as("%s in the run after kill %d", stream, seed)
                  .isEqualTo(expected(today, level, "New")));
      assertThat(destination.rows("campaigns")).extracting("name").containsExactly("New", "New");
      assertNothingIsLeftOver(destination);
      return phase;
    }
  }

  private TapRun killAfter(int changes, Supplier<Object> gauge, D destination) {
    Object seen = gauge.get();
    Launched process = destination.configure(tap(today)).launch("load");
    CompletableFuture<TapRun> run =
        CompletableFuture.supplyAsync(
            process::finish, task -> DaemonThreads.named("load").newThread(task).start());
    for (int left = changes; left > 0 && !run.isDone(); LockSupport.parkNanos(500_000)) {
      Object now = gauge.get();
      left -= Objects.equals(now, seen) ? 0 : 1;
      seen = now;
    }
    process.kill();
    return run.join();
  }

  private List<String> expected(TestSnap snap, EntityKind level, String campaignName) {
    return snap.oracle().stats(level).daily(first.toString(), last.toString()).stream()
        .map(row -> row.id() + " " + row.date() + ": " + campaignName + " " + row.count("spend"))
        .sorted()
        .toList();
  }

  /** Without the rows that have late conversions alone. */
  private static List<String> found(LoadedRows destination, String stream) {
    String name = stream.startsWith("campaign") ? "name" : "campaign_name";
    return destination.rows(stream).stream()
        .filter(row -> (Long) row.get("spend") > 0)
        .map(
            row ->
                row.get("id")
                    + " "
                    + row.get("date")
                    + ": "
                    + row.get(name)
                    + " "
                    + row.get("spend"))
        .sorted()
        .toList();
  }
}
