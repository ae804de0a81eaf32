package snapchatads.api.retry;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Lets requests out by their urgency, and then in the order in which threads ask: evenly spaced,
 * but for a little time that is made up, and never more than the rate in any second. Failsafe's
 * limiter cannot change its rate, and lets twice as many into one second.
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

  /** Each lets only so many later requests go first, so that none waits for ever. */
  public enum Urgency {
    /** Whether to go on must not wait for all who would. */
    PROBE(Integer.MIN_VALUE),
    /** Pages close in time fit together best, and their rows need not wait for the run's end. */
    LATER_PAGE(0),
    USUAL(100),
    /** The rows of larger replies can be stored while these come. */
    SMALL_REPLY(200),
    SMALLEST_REPLY(300);

    private final int patience;

    Urgency(int patience) {
      this.patience = patience;
    }
  }

  private record Ticket(long number, Urgency urgency) {
    long place() {
      return number + urgency.patience;
    }
  }

  // Requests take unequal times to arrive; this leaves them 20 ms in every second.
  private static final double STRETCH = 1.02;
  // Lateness up to this is made up for, or sleeping would cost high rates most of their speed.
  private static final long CATCH_UP = Duration.ofMillis(2).toNanos();

  // Until a 429: what a run loses at its start, where each request waits for the one before.
  private static final long FIRST_CATCH_UP = Duration.ofMillis(300).toNanos();
  // A new connection takes the server longer.
  private static final long COLD_START = Duration.ofMillis(50).toNanos();
  // Any higher is meant as no limit.
  private static final int HIGHEST_RATE_WATCHED = 10_000;
  private static final long LONGEST_SLEEP = Duration.ofMillis(250).toNanos();

  private final Queue<Ticket> queue =
      new PriorityQueue<>(
          Comparator.comparingLong(Ticket::place).thenComparingLong(Ticket::number));
  private final Clock clock;
  private final BooleanSupplier givenUp;
  private final AdaptiveRate pace;
  private final int perSecond;

  private final long secondOfRequests;

  /** By a request's number: a second after the one that is a second's worth before it has left. */
  private final Map<Long, Long> earliest = new HashMap<>();

  private long catchUp = FIRST_CATCH_UP;
  private long tickets;
  private long lastNumber;
  private long lastSent;
  private long notBefore;

  /** Nobody waits while {@code givenUp} holds, since no request is sent then. */
  public RateLimiter(double requestsPerSecond, Clock clock, BooleanSupplier givenUp) {
    this.givenUp = givenUp;
    this.clock = clock;
    this.perSecond = (int) Math.ceil(requestsPerSecond);
    this.secondOfRequests = (long) (1e9 * STRETCH * perSecond / requestsPerSecond) - CATCH_UP;
    this.notBefore = clock.now() - catchUp;
    this.pace = new AdaptiveRate(requestsPerSecond, clock.now());
    this.lastSent = notBefore - interval();
  }

  /** Waits for the caller's turn, and returns the number of its request. */
  public long acquire(Urgency urgency) throws InterruptedException {
    Ticket ticket;
    synchronized (this) {
      ticket = new Ticket(tickets++, urgency);
      queue.add(ticket);
    }
    try {
      return awaitTurn(ticket);
    } finally {
      synchronized (this) {
        queue.remove(ticket);
        notifyAll();
      }
    }
  }

  private long awaitTurn(Ticket ticket) throws InterruptedException {
    while (true) {
      long wait;
      synchronized (this) {
        while (!ticket.equals(queue.peek())) {
          wait();
        }
        long now = clock.now();
        long due = Math.max(notBefore, lastSent + interval());
        long next = Math.max(due, earliest.getOrDefault(lastNumber + 1, due));
        wait = next - now;
        if (givenUp.getAsBoolean()) {
          return 0;
        }
        if (wait <= 0) {
          return send(Math.max(due, now - catchUp), now);
        }
      }
      clock.sleep(Math.min(wait, LONGEST_SLEEP));
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }

  private long send(long turn, long now) {
    lastSent = turn;
    lastNumber = pace.sent(now);
    earliest.remove(lastNumber);
    leaving(lastNumber);
    return lastNumber;
  }

  /**
   * Takes note that a request is leaving. Behind a handshake or a busy processor that is well after
   * its turn, and it must not crowd the next second.
   */
  public synchronized void leaving(long number) {
    if (number + perSecond > lastNumber && perSecond <= HIGHEST_RATE_WATCHED) {
      earliest.put(
          number + perSecond,
          clock.now() + secondOfRequests + (number <= perSecond ? COLD_START : 0));
    }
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
    catchUp = CATCH_UP;
    lastSent = Math.max(lastSent, clock.now() - interval());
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
