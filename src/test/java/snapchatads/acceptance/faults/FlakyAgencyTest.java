package snapchatads.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.TestSnap;
import snapchatads.testkit.snap.Workloads;

/**
 * For the whole agency workload at the default rate: {@code mvn test -Dtest=FlakyAgencyTest
 * -Dagency=true -DargLine=-Xmx3g}.
 */
class FlakyAgencyTest {
  private static final boolean WHOLE_WORKLOAD = Boolean.getBoolean("agency");
  private static final String FIRST = "2026-03-03";
  private static final String LAST = "2026-05-31";

  @Test
  void aFifthOfAllRepliesFaultyGivesTheRowsOfACleanRun() {
    WorldPlan plan = WHOLE_WORKLOAD ? Workloads.agency() : Workloads.agency().perAccount(1, 1, 2);
    try (TestSnap snap = TestSnap.start(plan.now("2026-06-01T12:00:00Z"))) {
      Tap tap = Tap.on(snap).startDate(FIRST).endDate(LAST);
      tap = WHOLE_WORKLOAD ? tap.unset("requests_per_second") : tap;

      List<String> clean = timed("Clean", tap, snap);
      List<String> faulty = timed("Faulty", tap, snap.clearRequests().flaky(0.2, 1));

      assertThat(snap.requests()).anyMatch(request -> request.status() >= 500);
      // A failure would print every row.
      assertThat(faulty.equals(clean)).as("the same %d rows", clean.size()).isTrue();
      assertThat(adSpend(faulty))
          .isEqualTo(snap.oracle().stats(EntityKind.AD).daily(FIRST, LAST).sum("spend"));
    }
  }

  private static List<String> timed(String name, Tap tap, TestSnap snap) {
    long start = System.nanoTime();
    TapRun run = tap.run().succeeded();
    long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
    List<String> rows = UpsertedRows.of(run);
    if (WHOLE_WORKLOAD) {
      System.out.printf(
          Locale.ROOT,
          "%s: %d rows, %d requests, %d s.%n",
          name,
          rows.size(),
          snap.requests().size(),
          seconds);
    }
    return rows;
  }

  private static long adSpend(List<String> lines) {
    return lines.stream()
        .filter(line -> line.contains("\"stream\":\"ad_stats_daily\""))
        .mapToLong(line -> TapRun.parse(line).at("/record/spend").asLong())
        .sum();
  }
}
