package snapchatads.demo.world;

import static snapchatads.demo.world.SeededRandom.WHOLE;

import java.time.LocalDate;
import java.util.List;

/**
 * When and how much an ad delivers. Days count from the epoch, and both ends are included.
 *
 * @param size impressions on an ordinary day
 */
public record Flight(long seed, long first, long last, long size, boolean converts) {
  static final Flight NONE = new Flight(0, Long.MAX_VALUE, Long.MIN_VALUE, 0, false);

  /** Percent of an ordinary day, from Thursday, the weekday of the epoch. */
  private static final List<Integer> WEEK = List.of(98, 110, 125, 118, 84, 86, 90);

  /** Most ads are small, and a few are a hundred times larger. */
  public static Flight of(long seed, LocalDate first, LocalDate last, boolean converts) {
    double rank = (double) SeededRandom.draw(seed, -1) / WHOLE;
    long size = (long) (250 * StrictMath.pow(100, rank * rank));
    return new Flight(seed, first.toEpochDay(), last.toEpochDay(), size, converts);
  }

  long impressions(long day) {
    if (day < first || day > last) {
      return 0;
    }
    return size
        * WEEK.get(Math.floorMod(day, 7))
        * SeededRandom.percent(seed, day, 85, 115)
        / 10_000;
  }
}
