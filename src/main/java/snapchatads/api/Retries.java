package snapchatads.api;

import dev.failsafe.ExecutionContext;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import snapchatads.api.Fault.Nature;
import snapchatads.api.SnapException.Kind;
import snapchatads.config.Config;
import snapchatads.config.Secrets;
import snapchatads.config.Settings;

/**
 * Repeats an attempt, a bounded number of times. Delays are counted in request intervals: the times
 * in these comments are those at the default of 10 requests a second.
 */
final class Retries {
  /** One try. A {@link Fault} may be retried; anything else ends the call. */
  interface Attempt<T> {
    T run(int number) throws Fault, SnapException, InterruptedException;
  }

  private static final Duration LONGEST_INTERVAL = Duration.ofMillis(100);
  // However high the configured rate, the attempts must outlast the server's one-second window.
  private static final Duration SHORTEST_THROTTLED_INTERVAL = Duration.ofMillis(2);
  private static final Duration LONGEST_SMALL_REQUEST = Duration.ofSeconds(20);
  private static final int MOST_ATTEMPTS_AFTER_ODDITY = 5;
  private static final int RETRY_AFTER_INTERVALS = 1200;
  private static final Duration SHORTEST_RETRY_AFTER_BOUND = Duration.ofSeconds(3);
  private static final double JITTER = 0.3;

  private final int mostAttempts;
  private final int longestDelayInIntervals;
  private final Duration mostTime;
  private final Kind whenUsedUp;
  private final Duration interval;
  private final Secrets secrets;
  private final Notices notices = new Notices();

  private Retries(
      int mostAttempts,
      int longestDelayInIntervals,
      Duration mostTime,
      Kind whenUsedUp,
      Config config) {
    this.mostAttempts = mostAttempts;
    this.longestDelayInIntervals = longestDelayInIntervals;
    this.mostTime = mostTime;
    this.whenUsedUp = whenUsedUp;
    this.interval = interval(config);
    this.secrets = config.secrets();
  }

  /** For one request while others are answered: half a minute, or three timeouts. */
  static Retries ofOneRequest(Config config) {
    Duration timeouts = config.get(Settings.REQUEST_TIMEOUT).multipliedBy(3);
    Duration mostTime = max(timeouts, Duration.ofMinutes(15));
    return new Retries(12, 50, mostTime, Kind.FAILED, config);
  }

  /** For a request without which the run cannot go on: up to three minutes. */
  static Retries untilOutage(Config config) {
    Duration timeouts = shortTimeout(config).multipliedBy(6);
    Duration mostTime = max(timeouts, interval(config).multipliedBy(1800));
    return new Retries(16, 200, mostTime, Kind.OUTAGE, config);
  }

  /** The timeout of a request that takes Snap no work. */
  static Duration shortTimeout(Config config) {
    return min(config.get(Settings.REQUEST_TIMEOUT), LONGEST_SMALL_REQUEST);
  }

  private static Duration interval(Config config) {
    long nanos = (long) Math.ceil(1e9 / config.get(Settings.REQUESTS_PER_SECOND));
    return min(Duration.ofNanos(nanos), LONGEST_INTERVAL);
  }

  <T> T run(Attempt<T> attempt) throws SnapException, InterruptedException {
    Run<T> run = new Run<>(attempt);
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handleIf(failure -> failure instanceof Fault fault && fault.nature() != Nature.FINAL)
            .withMaxAttempts(mostAttempts)
            .withMaxDuration(mostTime)
            .withDelayFn(run::delay)
            .build();
    try {
      return Failsafe.with(policy).get(run::once);
    } catch (FailsafeException e) {
      if (e.getCause() instanceof Fault fault) {
        Fault last = fault.nature() == Nature.FINAL ? fault : fault.last(whenUsedUp, run.attempts);
        throw last.toException(secrets);
      }
      if (e.getCause() instanceof SnapException failure) {
        throw failure;
      }
      if (e.getCause() instanceof InterruptedException interrupt) {
        Thread.interrupted();
        throw interrupt;
      }
      throw e;
    }
  }

  /** What the server asked for, up to two minutes. */
  Duration bounded(Duration retryAfter) {
    Duration most = max(interval.multipliedBy(RETRY_AFTER_INTERVALS), SHORTEST_RETRY_AFTER_BOUND);
    return min(retryAfter, most);
  }

  private static Duration min(Duration a, Duration b) {
    return a.compareTo(b) < 0 ? a : b;
  }

  private static Duration max(Duration a, Duration b) {
    return a.compareTo(b) > 0 ? a : b;
  }

  private final class Run<T> {
    private final Attempt<T> attempt;
    private int attempts;
    private int oddities;

    Run(Attempt<T> attempt) {
      this.attempt = attempt;
    }

    T once() throws Fault, SnapException, InterruptedException {
      try {
        return attempt.run(++attempts);
      } catch (Fault fault) {
        // An interrupt in the middle of a body looks like a broken connection.
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        if (fault.nature() == Nature.ODDITY && ++oddities == MOST_ATTEMPTS_AFTER_ODDITY) {
          throw fault.last(whenUsedUp, attempts);
        }
        throw fault;
      }
    }

    Duration delay(ExecutionContext<T> context) {
      Fault fault = context.getLastException();
      double intervals = Math.min(1L << (attempts - 1), longestDelayInIntervals);
      double jitter = ThreadLocalRandom.current().nextDouble(1 - JITTER, 1 + JITTER);
      Duration unit =
          fault.nature() == Nature.THROTTLED
              ? max(interval, SHORTEST_THROTTLED_INTERVAL)
              : interval;
      Duration backoff = Duration.ofNanos((long) (intervals * jitter * (double) unit.toNanos()));
      Duration delay = max(backoff, bounded(fault.retryAfter()));
      if (attempts < mostAttempts) {
        notices.retrying(fault.describe(secrets), attempts, delay);
      }
      return delay;
    }
  }
}
