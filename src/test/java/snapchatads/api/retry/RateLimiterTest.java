package snapchatads.api.retry;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.api.retry.RateLimiter.Urgency.LATER_PAGE;
import static snapchatads.api.retry.RateLimiter.Urgency.PROBE;
import static snapchatads.api.retry.RateLimiter.Urgency.USUAL;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.support.DaemonThreads;

class RateLimiterTest {
  private static final long MILLISECOND = 1_000_000;
  private static final long SECOND = 1000 * MILLISECOND;

  private final Random random = new Random(1);
  private final FakeClock clock = new FakeClock();

  // Behind all slices, each waiting out a Retry-After, the probe would find an outage hours late.
  @Test
  @Timeout(60)
  void urgentRequestsDoNotWaitForOneInTheQueueButDoNotStarveIt() throws Exception {
    Thread probe = Thread.currentThread();
    CountDownLatch queued = new CountDownLatch(1);
    Semaphore wakeUp = new Semaphore(0);
    RateLimiter.Clock stopsOthers =
        new RateLimiter.Clock() {
          @Override
          public long now() {
            return clock.now();
          }

          @Override
          public void sleep(long nanos) {
            if (!Thread.currentThread().equals(probe)) {
              queued.countDown();
              wakeUp.acquireUninterruptibly();
              wakeUp.release();
            }
            clock.sleep(nanos);
          }
        };
    RateLimiter limiter = new RateLimiter(2, stopsOthers, () -> false);
    assertThat(limiter.acquire(USUAL)).isEqualTo(1);
    FutureTask<Long> waiting = new FutureTask<>(() -> limiter.acquire(USUAL));
    DaemonThreads.start("queued", waiting::run);
    queued.await();

    for (int number = 2; number <= 100; number++) {
      assertThat(limiter.acquire(LATER_PAGE)).isEqualTo(number);
    }
    assertThat(limiter.acquire(PROBE)).isEqualTo(101);
    DaemonThreads.start(
        "wake-up",
        () -> {
          while (probe.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
          }
          wakeUp.release();
        });

    assertThat(limiter.acquire(LATER_PAGE)).isEqualTo(103);
    assertThat(waiting.get()).isEqualTo(102);
  }

  @Test
  void keepsWithinAStrictLimitDespiteJitterAndLosesOnlyTwoPercent() throws Exception {
    LongPredicate server = limitedTo(10);
    clock.mostOversleep = MILLISECOND;

    Simulation run =
        drive(limiter(10), 600, time -> server.test(time + random.nextLong(15_000_000)));

    assertThat(run.refused).isZero();
    assertThat(run.perSecond()).isBetween(9.79, 10.0);
  }

  @Test
  void requestsThatLeaveLateDoNotCrowdTheNextSecond() throws Exception {
    RateLimiter limiter = limiter(10);
    LongPredicate server = limitedTo(10);
    long[] behindAHandshake = {
      limiter.acquire(USUAL), limiter.acquire(USUAL), limiter.acquire(USUAL)
    };
    clock.sleep(90 * MILLISECOND);
    for (long number : behindAHandshake) {
      limiter.leaving(number);
      assertThat(server.test(clock.now())).isTrue();
    }

    assertThat(drive(limiter, 5, server).refused).isZero();
  }

  @Test
  void neitherALateWakeUpNorAnIdleSpellIsFollowedByABurst() throws Exception {
    RateLimiter limiter = limiter(10);
    LongPredicate server = limitedTo(10);
    clock.mostOversleep = 80 * MILLISECOND;
    Simulation late = drive(limiter, 30, server);
    clock.mostOversleep = 0;
    clock.sleep(60 * SECOND);

    assertThat(late.refused + drive(limiter, 5, server).refused).isZero();
  }

  @ParameterizedTest
  @CsvSource({"10, 6", "10, 9", "10, 2", "20, 10", "1000, 6", "100000, 6", "1000, 60"})
  void settlesNearTheServersLimit(double ceiling, int limit) throws Exception {
    RateLimiter limiter = limiter(ceiling);
    LongPredicate server = limitedTo(limit);
    drive(limiter, 10, server);

    Simulation run = drive(limiter, 120, server);

    assertThat(run.perSecond()).isGreaterThan(0.87 * limit);
    assertThat(run.refusedShare()).isLessThan(0.08);
  }

  @Test
  void followsALimitThatDropsAndThenLifts() throws Exception {
    RateLimiter limiter = limiter(10);
    LongPredicate lower = limitedTo(4);
    drive(limiter, 60, limitedTo(10));
    drive(limiter, 60, lower);
    Simulation slow = drive(limiter, 60, lower);
    drive(limiter, 20, time -> true);

    assertThat(slow.refusedShare()).isLessThan(0.08);
    assertThat(drive(limiter, 10, time -> true).perSecond()).isGreaterThan(9.7);
  }

  @ParameterizedTest
  @CsvSource({"10, 0.02, 0.9", "10, 0.05, 0.85", "10, 0.1, 0.5", "1000, 0.05, 0.7"})
  void randomRefusalsDoNotCollapseTheRate(double ceiling, double share, double kept)
      throws Exception {
    Simulation run = drive(limiter(ceiling), 300, time -> random.nextDouble() >= share);

    assertThat((run.accepted + run.refused) / 300.0).isGreaterThan(kept * ceiling);
  }

  @Test
  void aBurstOfRefusalsSlowsDownOnce() throws Exception {
    RateLimiter limiter = limiter(10);
    drive(limiter, 5, time -> true);
    long[] inFlight = {
      limiter.acquire(USUAL), limiter.acquire(USUAL), limiter.acquire(USUAL), limiter.acquire(USUAL)
    };

    for (long number : inFlight) {
      limiter.refused(number, Duration.ZERO);
    }

    assertThat(limiter.rate()).isEqualTo(9.0);
  }

  @Test
  void everyoneWaitsOutRetryAfterOnceSlowingDownHasNotHelped() throws Exception {
    RateLimiter limiter = limiter(10);
    limiter.refused(limiter.acquire(USUAL), Duration.ofSeconds(7));
    limiter.refused(limiter.acquire(USUAL), Duration.ofSeconds(7));
    long refusedAt = clock.now();

    limiter.acquire(USUAL);

    assertThat(clock.now() - refusedAt).isEqualTo(7 * SECOND);
  }

  @Test
  void coarseSleepsDoNotHoldBackAVeryHighRate() throws Exception {
    clock.mostOversleep = MILLISECOND;

    assertThat(drive(limiter(100_000), 1, time -> true).perSecond()).isGreaterThan(97_000);
  }

  private RateLimiter limiter(double rate) {
    return new RateLimiter(rate, clock, () -> false);
  }

  /** A server that refuses a request if it has accepted that many within the last second. */
  private static LongPredicate limitedTo(int limit) {
    Deque<Long> accepted = new ArrayDeque<>();
    return time -> {
      accepted.removeIf(earlier -> time - earlier >= SECOND);
      return accepted.size() < limit && accepted.add(time);
    };
  }

  private Simulation drive(RateLimiter limiter, int seconds, LongPredicate accepts)
      throws InterruptedException {
    int accepted = 0;
    int refused = 0;
    for (long end = clock.now() + seconds * SECOND; clock.now() < end; ) {
      long number = limiter.acquire(USUAL);
      limiter.leaving(number);
      if (accepts.test(clock.now())) {
        accepted++;
      } else {
        refused++;
        limiter.refused(number, Duration.ZERO);
      }
    }
    return new Simulation(accepted, refused, seconds);
  }

  private record Simulation(int accepted, int refused, int seconds) {
    double perSecond() {
      return (double) accepted / seconds;
    }

    double refusedShare() {
      return (double) refused / (accepted + refused);
    }
  }

  private final class FakeClock extends RateLimiter.Clock {
    // System.nanoTime() may be negative.
    private long now = -100 * SECOND;
    private long mostOversleep;

    @Override
    public long now() {
      return now;
    }

    @Override
    public void sleep(long nanos) {
      now += nanos + random.nextLong(mostOversleep + 1);
    }
  }
}
