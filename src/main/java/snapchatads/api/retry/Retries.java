package snapchatads.api.retry;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailedAttempt.RetryClass;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.config.Config;
import snapchatads.config.Settings;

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
  private static final Duration LONG_WAIT = Duration.ofSeconds(2);
  private static final Duration BETWEEN_NOTICES = Duration.ofSeconds(30);
  private static final Logger LOG = LoggerFactory.getLogger(Retries.class);

  private final int mostAttempts;
  private final int longestDelayInIntervals;
  private final Duration mostTime;
  private final ErrorKind whenUsedUp;
  private final Config config;
  private long nextNotice = System.nanoTime();

  private Retries(int attempts, int longestDelay, Duration time, ErrorKind outcome, Config config) {
    this.mostAttempts = attempts;
    this.longestDelayInIntervals = longestDelay;
    this.mostTime = time;
    this.whenUsedUp = outcome;
    this.config = config;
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
    AtomicInteger attempts = new AtomicInteger();
    AtomicInteger oddities = new AtomicInteger();
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handleIf(failure -> failure instanceof FailedAttempt fault && mayPass(fault, oddities))
            .withMaxAttempts(mostAttempts)
            .withMaxDuration(mostTime)
            .withDelayFn(context -> delay(context.getLastException(), attempts.get()))
            .build();
    try {
      return Failsafe.with(policy).get(() -> attempt.run(attempts.incrementAndGet()));
    } catch (FailsafeException e) {
      if (e.getCause() instanceof FailedAttempt fault) {
        boolean gaveUp = fault.retryClass() != RetryClass.FINAL;
        throw (gaveUp ? fault.last(whenUsedUp, attempts.get()) : fault)
            .toException(config.secrets());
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

  private static boolean mayPass(FailedAttempt fault, AtomicInteger oddities) {
    return fault.retryClass() == RetryClass.ODDITY
        ? oddities.incrementAndGet() < MOST_ATTEMPTS_AFTER_ODDITY
        : fault.retryClass() != RetryClass.FINAL;
  }

  private Duration delay(FailedAttempt fault, int attempts) {
    double intervals = Math.min(1L << (attempts - 1), longestDelayInIntervals);
    double jitter = ThreadLocalRandom.current().nextDouble(1 - JITTER, 1 + JITTER);
    boolean throttled = fault.retryClass() == RetryClass.THROTTLED;
    Duration unit = max(interval(config), throttled ? SHORTEST_THROTTLED_INTERVAL : Duration.ZERO);
    Duration backoff = Duration.ofNanos((long) (intervals * jitter * (double) unit.toNanos()));
    Duration delay = max(backoff, bounded(fault.retryAfter()));
    if (attempts < mostAttempts) {
      String cause = fault.describe(config.secrets());
      if (delay.compareTo(LONG_WAIT) >= 0 && isNoticeDue()) {
        LOG.info("{} Trying again in {} s.", cause, delay.toSeconds());
      } else {
        LOG.debug("Attempt {}: {} Trying again in {} ms.", attempts, cause, delay.toMillis());
      }
    }
    return delay;
  }

  /** What the server asked for, up to two minutes. */
  public Duration bounded(Duration retryAfter) {
    Duration most = interval(config).multipliedBy(RETRY_AFTER_INTERVALS);
    return min(retryAfter, max(most, SHORTEST_RETRY_AFTER_BOUND));
  }

  /** Whether to tell the user why the run is slow, which is done only now and then. */
  public synchronized boolean isNoticeDue() {
    long now = System.nanoTime();
    boolean due = now - nextNotice >= 0;
    nextNotice = due ? now + BETWEEN_NOTICES.toNanos() : nextNotice;
    return due;
  }

  private static Duration min(Duration a, Duration b) {
    return a.compareTo(b) < 0 ? a : b;
  }

  private static Duration max(Duration a, Duration b) {
    return a.compareTo(b) > 0 ? a : b;
  }
}
