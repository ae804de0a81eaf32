package snapchatads.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.TestSnap;

/** Small accounts whose ads have delivered for a few days, and a tap that reads them. */
final class Scene implements AutoCloseable {
  static final String FIRST = "2026-03-07";
  static final String LAST = "2026-03-10";
  static final String AD_STATS = "ad_stats_daily";
  static final int ADS_IN_ACCOUNT = 4;

  final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-20T12:00:00Z"));

  Scene(String... accounts) {
    for (String id : accounts) {
      for (int i = 1; i <= ADS_IN_ACCOUNT; i++) {
        snap.account(id).campaign(id + "-c" + i % 2).adSquad(id + "-s" + i).ad(id + "-ad" + i);
      }
      snap.account(id).delivers(FIRST, LAST);
    }
  }

  Tap tap() {
    return Tap.on(snap).startDate(FIRST).endDate(LAST);
  }

  Oracle.OracleQuery stats(EntityKind level) {
    return snap.oracle().stats(level).daily(FIRST, LAST);
  }

  /** Asserts that the run sent each of the account's ad rows once. */
  void assertWhole(TapRun run, String account) {
    assertThat(UpsertedRows.spendIn(run, AD_STATS))
        .filteredOn(row -> row.startsWith(account + "-"))
        .isNotEmpty()
        .isEqualTo(UpsertedRows.spendIn(stats(EntityKind.AD).inAccount(account)));
  }

  @Override
  public void close() {
    snap.close();
  }
}
