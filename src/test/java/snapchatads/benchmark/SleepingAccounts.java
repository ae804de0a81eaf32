package snapchatads.benchmark;

import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.Callable;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.snap.TestSnap;
import snapchatads.testkit.snap.Workloads;

/** A night of the 22 daily streams for an agency with 40 accounts, of which 30 have stopped. */
record SleepingAccounts(Bench bench) {
  private static final String STREAMS = "*_stats_daily*";
  private static final List<String> CHECKED =
      Syncs.AGENCY_STREAMS.stream().filter(stream -> stream.endsWith("_daily")).toList();
  private static final int DAYS = 60;

  Callable<Bench.Timing> night() throws Exception {
    TestSnap snap = bench.serve(Workloads.manyAccounts(40), DAYS);
    LocalDate last = bench.lastDay();
    for (Entity account : snap.world().all(EntityKind.AD_ACCOUNT)) {
      if (account.ordinal % 4 != 0) {
        account.delivers(last.minusDays(100).toString(), last.minusDays(50).toString());
      }
    }
    return new Syncs(bench).nextDay(CHECKED, "--select", STREAMS);
  }
}
