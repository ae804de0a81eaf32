package snapchatads.testkit.snap;

import snapchatads.demo.samples.WorldPlan;

/** The plans of the benchmark's worlds. Their delivering ads have numbers in every hour. */
public final class Workloads {
  private Workloads() {}

  /** 5 accounts, each with 20 campaigns, 60 ad squads and 420 ads, half of them idle. */
  public static WorldPlan agency() {
    return new WorldPlan().accounts(5).perAccount(20, 60, 420).idleShare(0.5).ageDays(120);
  }

  /**
   * One account with 20,000 ads, of which the 400 in 10 campaigns have delivered for over a year.
   */
  public static WorldPlan longTail() {
    return oneAccount(500, 1000, 20_000).deliveringCampaigns(10).ageDays(400);
  }

  /** An account that is 8 years old and began to spend a year ago. */
  public static WorldPlan oldAccount() {
    return oneAccount(4, 8, 40).ageDays(8 * 365).spendingDays(365);
  }

  /** One account whose ads have all delivered for 60 days. */
  public static WorldPlan hourly(int ads) {
    return oneAccount(5, 10, ads).ageDays(60);
  }

  /** One account whose ads have all delivered for so many days. */
  public static WorldPlan daily(int ads, int days) {
    return oneAccount(5, 10, ads).ageDays(days + 2);
  }

  public static WorldPlan manyAccounts(int accounts) {
    return new WorldPlan().accounts(accounts).perAccount(2, 2, 4).idleShare(0).ageDays(120);
  }

  private static WorldPlan oneAccount(int campaigns, int adSquads, int ads) {
    return new WorldPlan().accounts(1).perAccount(campaigns, adSquads, ads).idleShare(0);
  }
}
