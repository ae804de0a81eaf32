package snapchatads.demo.samples;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.demo.world.World;

/**
 * The size and shape of a generated {@link World}. The same plan gives the same ids and numbers.
 * Ages count back from the day on which it is built.
 */
public final class WorldPlan {
  long seed = 1;
  int organizations = 1;
  int accounts = 2;
  int campaigns = 2;
  int adSquads = 4;
  int ads = 8;
  int deliveringCampaigns = Integer.MAX_VALUE;
  double idleShare = 0.25;
  int ageDays = 60;
  int spendingDays = Integer.MAX_VALUE;
  boolean eventful;
  List<String> zones =
      List.of(
          "America/Los_Angeles",
          "Europe/Berlin",
          "Asia/Dubai",
          "America/New_York",
          "Australia/Sydney");
  private @Nullable Instant now;

  /** Two accounts, 60 days old, each with 2 campaigns, 4 ad squads and 8 ads, 2 of them idle. */
  public WorldPlan() {}

  /** The small agency of {@code --demo}. */
  public static WorldPlan demo() {
    return new WorldPlan().accounts(4).perAccount(5, 10, 30).idleShare(0.15).ageDays(85).eventful();
  }

  public WorldPlan seed(long seed) {
    this.seed = seed;
    return this;
  }

  /** Stops the clock at this instant; otherwise the world runs on the real one. */
  public WorldPlan now(Instant now) {
    this.now = now;
    return this;
  }

  public WorldPlan now(String now) {
    return now(Instant.parse(now));
  }

  public WorldPlan organizations(int count) {
    organizations = count;
    return this;
  }

  /** The number of accounts in all, shared evenly among the organizations. */
  public WorldPlan accounts(int count) {
    accounts = count;
    return this;
  }

  /** What each account holds in all, shared evenly among the level above. */
  public WorldPlan perAccount(int campaigns, int adSquads, int ads) {
    this.campaigns = campaigns;
    this.adSquads = adSquads;
    this.ads = ads;
    return this;
  }

  /** How many of each account's campaigns ever deliver; all by default. */
  public WorldPlan deliveringCampaigns(int count) {
    deliveringCampaigns = count;
    return this;
  }

  /** The share of the ads in delivering campaigns that never deliver. */
  public WorldPlan idleShare(double share) {
    idleShare = share;
    return this;
  }

  public WorldPlan ageDays(int days) {
    ageDays = days;
    return this;
  }

  /** How many days ago spending began; by default when the accounts were created. */
  public WorldPlan spendingDays(int days) {
    spendingDays = days;
    return this;
  }

  /** The zones that accounts take in turn. */
  public WorldPlan zones(String... zones) {
    this.zones = List.of(zones);
    return this;
  }

  /**
   * Campaigns start and stop, and some get deleted, as do some ads. Otherwise all deliver every
   * hour.
   */
  public WorldPlan eventful() {
    eventful = true;
    return this;
  }

  public World build() {
    var world = new World(seed);
    if (now != null) {
      world.setNow(now);
    }
    new WorldGenerator(this, world).found();
    return world;
  }
}
