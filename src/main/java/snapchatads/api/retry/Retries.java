package snapchatads.api.retry;

import dev.failsafe.ExecutionContext;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailedAttempt.RetryClass;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.support.Secrets;

/**
 * Repeats an attempt, a bounded number of times. Delays are counted in request intervals: the times
 * in these comments are those at the default of 10 requests a second.
 */
public final class Retries {
  /** One try. A {@link FailedAttempt} may be retried; anything else ends the call. */
  public interface Attempt<T> {
    T run(int number) throws FailedAttempt, SnapException, InterruptedException;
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
  private final ErrorKind whenUsedUp;
  private final Duration interval;
  private final Secrets secrets;
  private final RetryLog notices = new RetryLog();

  private Retries(
      int mostAttempts,
      int longestDelayInIntervals,
      Duration mostTime,
      ErrorKind whenUsedUp,
      Config config) {
    this.mostAttempts = mostAttempts;
    this.longestDelayInIntervals = longestDelayInIntervals;
    this.mostTime = mostTime;
    this.whenUsedUp = whenUsedUp;
    this.interval = interval(config);
    this.secrets = config.secrets();
  }

  /** For one request while others are answered: half a minute, or three timeouts. */
  public static Retries ofOneRequest(Config config) {
    Duration timeouts = config.get(Settings.REQUEST_TIMEOUT).multipliedBy(3);
    Duration mostTime = max(timeouts, Duration.ofMinutes(15));
    return new Retries(12, 50, mostTime, ErrorKind.FAILED, config);
  }

  /** For a request without which the run cannot go on: up to three minutes. */
  public static Retries untilOutage(Config config) {
    Duration timeouts = shortTimeout(config).multipliedBy(6);
    Duration mostTime = max(timeouts, interval(config).multipliedBy(1800));
    return new Retries(16, 200, mostTime, ErrorKind.OUTAGE, config);
  }

  /** The timeout of a request that takes Snap no work. */
  public static Duration shortTimeout(Config config) {
    return min(config.get(Settings.REQUEST_TIMEOUT), LONGEST_SMALL_REQUEST);
  }

  private static Duration interval(Config config) {
    long nanos = (long) Math.ceil(1e9 / config.get(Settings.REQUESTS_PER_SECOND));
    return min(Duration.ofNanos(nanos), LONGEST_INTERVAL);
  }

  public <T> T run(Attempt<T> attempt) throws SnapException, InterruptedException {
    AttemptSeries<T> run = new AttemptSeries<>(attempt);
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handleIf(
                failure ->
                    failure instanceof FailedAttempt fault && fault.nature() != RetryClass.FINAL)
            .withMaxAttempts(mostAttempts)
            .withMaxDuration(mostTime)
            .withDelayFn(run::delay)
            .build();
    try {
      return Failsafe.with(policy).get(run::once);
    } catch (FailsafeException e) {
      if (e.getCause() instanceof FailedAttempt fault) {
        FailedAttempt last =
            fault.nature() == RetryClass.FINAL ? fault : fault.last(whenUsedUp, run.attempts);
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
  public Duration bounded(Duration retryAfter) {
    Duration most = max(interval.multipliedBy(RETRY_AFTER_INTERVALS), SHORTEST_RETRY_AFTER_BOUND);
    return min(retryAfter, most);
  }

  private static Duration min(Duration a, Duration b) {
    return a.compareTo(b) < 0 ? a : b;
  }

  private static Duration max(Duration a, Duration b) {
    return a.compareTo(b) > 0 ? a : b;
  }

  private final class AttemptSeries<T> {
    private final Attempt<T> attempt;
    private int attempts;
    private int oddities;

    AttemptSeries(Attempt<T> attempt) {
      this.attempt = attempt;
    }

    T once() throws FailedAttempt, SnapException, InterruptedException {
      try {
        return attempt.run(++attempts);
      } catch (FailedAttempt fault) {
        if (fault.nature() == RetryClass.ODDITY && ++oddities == MOST_ATTEMPTS_AFTER_ODDITY) {
          throw fault.last(whenUsedUp, attempts);
        }
        throw fault;
      }
    }

    Duration delay(ExecutionContext<T> context) {
      FailedAttempt fault = context.getLastException();
      double intervals = Math.min(1L << (attempts - 1), longestDelayInIntervals);
      double jitter = ThreadLocalRandom.current().nextDouble(1 - JITTER, 1 + JITTER);
      Duration unit =
          fault.nature() == RetryClass.THROTTLED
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
