package snapchatads.cli.command;

import snapchatads.demo.world.Entity;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.snap.TestSnap;

/** Two accounts with one ad each, which spent 7.75 USD and 2.00 NOK in the first days of March. */
public final class Shop implements AutoCloseable {
  final World world = World.empty().setNow("2026-03-10T12:00:00Z");
  public final Entity shoes = world.account("a1").named("Shoes").inZone("America/Los_Angeles");
  final Entity hats = world.account("a2").named("Hats").inZone("Europe/Oslo");
  public final TestSnap snap;
  public final Tap tap;

  public Shop() {
    Entity ad = shoes.campaign("c1").named("Spring").adSquad("s1").ad("ad1");
    ad.spends("2026-03-02", 4_500_000).spends("2026-03-03", 3_250_000);
    hats.campaign("c2").named("Summer").adSquad("s2").ad("ad2").spends("2026-03-02", 2_000_000);
    snap = TestSnap.start(world);
    tap = Tap.on(snap).startDate("2026-03-01");
  }

  @Override
  public void close() {
    snap.close();
  }
}
