package snapchatads.demo.world;

/** Seeded randomness and exact shares, in millionths. */
public final class SeededRandom {
  public static final long WHOLE = 1_000_000;

  private SeededRandom() {}

  /**
   * A share of some units, rounded up or down as the dither says. No share gives none and the whole
   * gives all, so the differences between rising shares always add up to the units.
   */
  public static long of(long units, long share, long dither) {
    return Math.floorDiv(units, WHOLE) * share
        + (Math.floorMod(units, WHOLE) * share + dither) / WHOLE;
  }

  /** A number below {@link #WHOLE} that depends only on the arguments. */
  public static long draw(long seed, long salt) {
    return Math.floorMod(hash(seed, salt), WHOLE);
  }

  /** A percentage between two bounds that depends only on the arguments. */
  static long percent(long seed, long salt, int least, int most) {
    return least + draw(seed, salt) * (most - least + 1) / WHOLE;
  }

  /** The SplitMix64 mixing function. */
  public static long hash(long seed, long salt) {
    long mixed = seed + (salt + 1) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }
}
