package snapchatads.api;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;
import snapchatads.api.auth.AccessTokens;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailedAttempt.RetryClass;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.error.SnapException;
import snapchatads.api.http.HttpCall;
import snapchatads.api.http.HttpReply;
import snapchatads.api.http.Transport;
import snapchatads.api.request.Request.Purpose;
import snapchatads.api.retry.FatalErrorLatch;
import snapchatads.api.retry.RateLimiter;
import snapchatads.api.retry.RateLimiter.Urgency;
import snapchatads.api.retry.Retries;
import snapchatads.config.Config;
import snapchatads.config.Settings;

/** Makes single attempts at the API, each with the token and a permit of the limiter. */
final class Sender implements AutoCloseable {
  private final Transport transport;
  private final RateLimiter limiter;
  private final FatalErrorLatch latch;
  private final AccessTokens tokens;
  private final Retries retries;
  private final Map<Purpose, Long> counts = new ConcurrentHashMap<>();
  private volatile long lastAnswer = System.nanoTime();

  Sender(Config config, Retries retries, FatalErrorLatch latch) {
    this.retries = retries;
    this.latch = latch;
    transport = new Transport(config.get(Settings.API_URL), config);
    double rate = config.get(Settings.REQUESTS_PER_SECOND);
    limiter = new RateLimiter(rate, new RateLimiter.Clock(), latch::isTripped);
    tokens = new AccessTokens(config, latch);
  }

  void ensureToken() throws SnapException, InterruptedException {
    tokens.ensureFresh();
  }

  Map<Purpose, Long> counts() {
    return Map.copyOf(counts);
  }

  /** Whether any request has had a real answer, be it a no, since that {@code nanoTime}. */
  boolean wasAnsweredSince(long time) {
    return lastAnswer - time > 0;
  }

  /** Whether Snap goes on answering 429, however far the rate is lowered. */
  boolean isShutOut() {
    return limiter.isShutOut();
  }

  <T> T send(
      Purpose purpose, HttpCall<T> call, Urgency urgency, Duration timeout, Transport.Watch watch)
      throws FailedAttempt, SnapException, InterruptedException {
    while (true) {
      // Waiting for a renewal with a permit in hand would let requests out in a burst.
      tokens.ensureFresh();
      long number = limiter.acquire(urgency);
      latch.check();
      AccessTokens.Token token = tokens.current();
      if (token != null) {
        counts.merge(purpose, 1L, Long::sum);
        HttpCall<T> judged = call.readBy(reply -> read(call, reply, token, number));
        return transport.send(judged, token.text(), timeout, watch, () -> limiter.leaving(number));
      }
    }
  }

  private <T> T read(HttpCall<T> call, HttpReply reply, AccessTokens.Token token, long number)
      throws IOException, FailedAttempt {
    try {
      if (!reply.isSuccess()) {
        throw FailureClassifier.ofStatus(reply.status(), reply.readFields());
      }
      tokens.accepted();
      T result = call.reader().read(reply);
      lastAnswer = System.nanoTime();
      return result;
    } catch (FailedAttempt fault) {
      RetryClass retryClass = fault.retryClass();
      if (retryClass == RetryClass.TOKEN_REFUSED) {
        throw tokens.refused(token, fault);
      }
      if (retryClass == RetryClass.THROTTLED) {
        limiter.refused(number, retries.bounded(reply.retryAfter()));
        if (retries.isNoticeDue()) {
          LoggerFactory.getLogger(Sender.class)
              .info(
                  "Snap answered 429: slowing down to {} requests a second for now.",
                  Math.round(limiter.rate() * 10) / 10.0);
        }
      } else if (retryClass == RetryClass.FINAL || retryClass == RetryClass.OVERSIZED) {
        tokens.accepted();
        lastAnswer = System.nanoTime();
      }
      throw fault.withRetryAfter(reply.retryAfter());
    }
  }

  @Override
  public void close() {
    transport.close();
    tokens.close();
  }
}
