package snapchatads.api.retry;

import java.time.Duration;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs every retry at debug level, and tells the user now and then why a run is slow. */
public final class RetryLog {
  private static final Logger LOG = LoggerFactory.getLogger(RetryLog.class);
  private static final Duration LONG_WAIT = Duration.ofSeconds(2);
  private static final Duration BETWEEN_NOTICES = Duration.ofSeconds(30);

  private long nextNotice = System.nanoTime();

  void retrying(String fault, int attempt, Duration delay) {
    if (delay.compareTo(LONG_WAIT) >= 0 && isDue()) {
      LOG.info("{} Trying again in {} s.", fault, delay.toSeconds());
    } else {
      LOG.debug("Attempt {}: {} Trying again in {} ms.", attempt, fault, delay.toMillis());
    }
  }

  public void slowedDown(double rate) {
    if (isDue()) {
      String shown = String.format(Locale.ROOT, "%.1f", rate);
      LOG.info("Snap answered 429: slowing down to {} requests a second for now.", shown);
    }
  }

  public static void refreshTokenRotated() {
    LOG.info(
        "Snap sent a new refresh token, which this run uses but does not save. If the configured"
            + " one stops working, run `tap-snapchat-ads auth`.");
  }

  private synchronized boolean isDue() {
    long now = System.nanoTime();
    if (now - nextNotice < 0) {
      return false;
    }
    nextNotice = now + BETWEEN_NOTICES.toNanos();
    return true;
  }
}
