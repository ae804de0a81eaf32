package snapchatads.testkit.snap;

import java.util.ArrayDeque;
import java.util.Deque;

/** Lets in at most so many requests in any one second. Refused ones do not count. */
public final class RateLimit {
  private final int perSecond;
  private final Fault answer;
  private final Deque<Long> admitted = new ArrayDeque<>();

  public RateLimit(int perSecond, Fault answer) {
    this.perSecond = perSecond;
    this.answer = answer;
  }

  Fault answer() {
    return answer;
  }

  public synchronized boolean admits(long nanos) {
    admitted.removeIf(earlier -> nanos - earlier >= 1_000_000_000);
    return admitted.size() < perSecond && admitted.add(nanos);
  }
}
