package snapchatads.api;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import snapchatads.api.auth.AccessTokens;
import snapchatads.api.auth.TokenEndpoint;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailedAttempt.RetryClass;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.error.SnapException;
import snapchatads.api.http.Exchange;
import snapchatads.api.http.HttpReply;
import snapchatads.api.http.Route;
import snapchatads.api.http.Transport;
import snapchatads.api.request.Request;
import snapchatads.api.retry.FatalErrorLatch;
import snapchatads.api.retry.RateLimiter;
import snapchatads.api.retry.Retries;
import snapchatads.api.retry.RetryLog;
import snapchatads.config.Config;
import snapchatads.config.Settings;

/** Makes single attempts at the API, each with the token and a permit of the limiter. */
final class Sender {
  /** Reads a 2xx reply to its end. */
  interface ReplyReader<T> {
    T read(HttpReply reply) throws IOException, FailedAttempt;
  }

  private final Transport transport;
  private final Route route;
  private final RateLimiter limiter;
  private final FatalErrorLatch breaker;
  private final AccessTokens tokens;
  private final Retries retries;
  private final RetryLog notices = new RetryLog();
  private final Map<Request.Purpose, Long> counts = new ConcurrentHashMap<>();
  private volatile long lastAnswer = System.nanoTime();

  Sender(Config config, Retries retries) {
    this.retries = retries;
    transport = new Transport(config);
    route = new Route(config.get(Settings.API_URL), config);
    breaker = new FatalErrorLatch(transport::abortAll);
    limiter =
        new RateLimiter(
            config.get(Settings.REQUESTS_PER_SECOND), RateLimiter.SYSTEM_CLOCK, breaker::isTripped);
    tokens = new AccessTokens(config, new TokenEndpoint(config, transport), breaker);
  }

  FatalErrorLatch breaker() {
    return breaker;
  }

  URI apiUrl() {
    return route.url();
  }

  Map<Request.Purpose, Long> counts() {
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

  <T> T send(Request request, Duration timeout, Exchange.IdleListener lull, ReplyReader<T> reader)
      throws FailedAttempt, SnapException, InterruptedException {
    try {
      AccessTokens.Token token;
      long number;
      // Waiting for a renewal with a permit in hand would let requests out in a burst.
      do {
        tokens.ensureFresh();
        transport.prepare(route);
        number = request.isAboutUser() ? limiter.acquireFirst() : limiter.acquire();
        token = tokens.current();
      } while (token == null);
      breaker.check();
      HttpRequest.Builder http =
          HttpRequest.newBuilder(request.uri(route.url())).header("Authorization", token.header());
      try (Exchange exchange = transport.send(route, http, timeout, lull)) {
        counts.merge(request.purpose(), 1L, Long::sum);
        HttpReply reply = HttpReply.await(exchange, route);
        if (!reply.isSuccess()) {
          throw refusal(reply, token, number);
        }
        tokens.accepted();
        T result = reader.read(reply);
        lastAnswer = System.nanoTime();
        return result;
      }
    } catch (IOException e) {
      breaker.check();
      throw FailureClassifier.ofException(e, route);
    }
  }

  private FailedAttempt refusal(HttpReply reply, AccessTokens.Token token, long number)
      throws IOException {
    FailedAttempt fault = FailureClassifier.ofStatus(reply.status(), reply.remarks());
    if (fault.nature() == RetryClass.TOKEN_REFUSED) {
      return tokens.refused(token, fault);
    }
    if (fault.nature() == RetryClass.THROTTLED) {
      limiter.refused(number, retries.bounded(reply.retryAfter()));
      notices.slowedDown(limiter.rate());
    } else if (fault.nature() == RetryClass.FINAL || fault.nature() == RetryClass.OVERSIZED) {
      tokens.accepted();
      lastAnswer = System.nanoTime();
    }
    return fault.withRetryAfter(reply.retryAfter());
  }

  void close() {
    breaker.close();
    transport.close();
  }
}
