package snapchatads.api.retry;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * Lets requests out evenly spaced, in the order in which threads ask. Failsafe's limiter cannot
 * change its rate, and lets the next request catch up on one that left late.
 */
public final class RateLimiter {
  /** Monotonic time, in nanoseconds. */
  public static class Clock {
    long now() {
      return System.nanoTime();
    }

    /** May return early, and does on an interrupt. */
    void sleep(long nanos) {
      LockSupport.parkNanos(nanos);
    }
  }

  // Requests take unequal times to arrive; this leaves them 20 ms in every second.
  private static final double STRETCH = 1.02;
  // Lateness up to this is made up for, or sleeping would cost high rates most of their speed.
  private static final long CATCH_UP = Duration.ofMillis(2).toNanos();
  // The first requests arrive late, behind class loading and handshakes.
  private static final long COLD_START = Duration.ofMillis(300).toNanos();
  private static final int COLD_START_INTERVALS = 3;
  private static final long LONGEST_SLEEP = Duration.ofMillis(250).toNanos();

  private final ReentrantLock queue = new ReentrantLock(true);
  private final AtomicInteger aheadOfQueue = new AtomicInteger();
  private final Clock clock;
  private final BooleanSupplier givenUp;
  private final AdaptiveRate pace;
  private final long lastOfFirstSecond;
  private long lastSent;
  private long notBefore;
  private boolean started;

  /** Nobody waits while {@code givenUp} holds, since no request is sent then. */
  public RateLimiter(double requestsPerSecond, Clock clock, BooleanSupplier givenUp) {
    this.givenUp = givenUp;
    this.clock = clock;
    this.lastOfFirstSecond = (long) Math.ceil(requestsPerSecond);
    this.notBefore = clock.now();
    this.pace = new AdaptiveRate(requestsPerSecond, notBefore);
  }

  /** Waits for the caller's turn, and returns the number of its request. */
  public long acquire() throws InterruptedException {
    queue.lockInterruptibly();
    try {
      return awaitTurn(false);
    } finally {
      queue.unlock();
    }
  }

  /** Takes the next turn, ahead of the queue: whether to go on must not wait for all who would. */
  public long acquireFirst() throws InterruptedException {
    aheadOfQueue.incrementAndGet();
    try {
      return awaitTurn(true);
    } finally {
      aheadOfQueue.decrementAndGet();
    }
  }

  private long awaitTurn(boolean first) throws InterruptedException {
    while (true) {
      long wait;
      synchronized (this) {
        long now = clock.now();
        long due = started ? Math.max(notBefore, lastSent + interval()) : now;
        wait = first || aheadOfQueue.get() == 0 ? due - now : Math.max(1, interval());
        if (givenUp.getAsBoolean()) {
          return 0;
        }
        if (wait <= 0) {
          return send(Math.max(due, now - CATCH_UP));
        }
      }
      clock.sleep(Math.min(wait, LONGEST_SLEEP));
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }

  private long send(long time) {
    started = true;
    lastSent = time;
    long number = pace.sent(time);
    if (number == lastOfFirstSecond) {
      notBefore = time + interval() + Math.min(COLD_START, COLD_START_INTERVALS * interval());
    }
    return number;
  }

  private long interval() {
    return (long) (1e9 * STRETCH / pace.rate());
  }

  /**
   * Takes note of a 429. The refused request waits out {@code retryAfter} by itself; all others do
   * once slowing down has not helped.
   */
  public synchronized void refused(long number, Duration retryAfter) {
    pace.refused(number);
    if (pace.isRefusedAgain()) {
      notBefore = Math.max(notBefore, clock.now() + retryAfter.toNanos());
    }
  }

  public synchronized boolean isShutOut() {
    return pace.isShutOut();
  }

  public synchronized double rate() {
    return pace.rate();
  }
}
