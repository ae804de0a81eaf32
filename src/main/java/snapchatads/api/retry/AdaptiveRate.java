package snapchatads.api.retry;

/**
 * The rate to send at: the configured ceiling, or less while the server answers 429. Not
 * thread-safe.
 *
 * <p>A 429 may be a real limit or mere noise. What tells them apart is the <i>proven</i> rate, the
 * most requests that the server lately accepted in one second. Near it, the rate moves in small
 * steps and stays just below a real limit. Far from it, the rate moves in large steps, so that
 * noise is soon undone. Only several refusals in a row take it well below the proven rate.
 */
final class AdaptiveRate {
  private static final long SECOND = 1_000_000_000;
  private static final double SMALL_CUT = 0.9;
  private static final double LARGE_CUT = 0.75;
  private static final double STREAK_CUT = 0.5;
  private static final int STREAK = 3;
  // Grows with each request since the last cut, and so undoes a small one within 23.
  private static final double SMALL_GAIN = 0.0004;
  private static final double LARGE_GAIN = 0.15;
  private static final double PROOF_KEPT_PER_SECOND = 0.98;

  private final double ceiling;
  private final double floor;
  private double rate;
  private double proven;
  private long secondStart;
  private int acceptedThisSecond;
  private long sent;
  private long sentAtLastCut;
  private int refusedInARow;

  AdaptiveRate(double ceiling, long now) {
    this.ceiling = ceiling;
    this.floor = Math.min(ceiling / 10, 2);
    this.rate = ceiling;
    this.secondStart = now;
  }

  double rate() {
    return rate;
  }

  /** Counts a request, and returns its number. */
  long sent(long now) {
    if (now - secondStart >= SECOND) {
      proven = Math.max(acceptedThisSecond, proven * PROOF_KEPT_PER_SECOND);
      secondStart = now;
      acceptedThisSecond = 0;
    }
    acceptedThisSecond++;
    double gain = Math.min(LARGE_GAIN, SMALL_GAIN * (double) (sent - sentAtLastCut));
    // The first request after a cut has yet to show whether the cut was enough.
    if (sent > sentAtLastCut && (isFarAboveProof() || rate * (1 + LARGE_GAIN) < provenFloor())) {
      gain = LARGE_GAIN;
    }
    rate = Math.min(ceiling, rate * (1 + gain));
    return ++sent;
  }

  /** Slows down, unless the request left before the last cut and so tells nothing new. */
  void refused(long number) {
    acceptedThisSecond--;
    if (number <= sentAtLastCut) {
      return;
    }
    refusedInARow = number == sentAtLastCut + 1 ? refusedInARow + 1 : 1;
    sentAtLastCut = sent;
    if (refusedInARow >= STREAK) {
      rate *= STREAK_CUT;
    } else if (isFarAboveProof()) {
      rate *= LARGE_CUT;
    } else {
      rate = Math.min(rate, Math.max(rate * SMALL_CUT, provenFloor()));
    }
    rate = Math.max(floor, rate);
  }

  /** Whether the request that followed the last cut was refused as well. */
  boolean isRefusedAgain() {
    return refusedInARow > 1;
  }

  boolean isShutOut() {
    return refusedInARow > STREAK;
  }

  private boolean isFarAboveProof() {
    return rate > 2 * proven;
  }

  private double provenFloor() {
    return SMALL_CUT * proven;
  }
}
