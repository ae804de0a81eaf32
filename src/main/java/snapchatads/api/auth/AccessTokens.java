package snapchatads.api.auth;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.api.http.QueryString;
import snapchatads.api.retry.FatalErrorLatch;
import snapchatads.config.Config;
import snapchatads.config.Settings;

/** The one access token that all threads share. */
public final class AccessTokens implements AutoCloseable {
  /** Compared by identity, since a renewal may hand back the same text. */
  public record Token(String text, long staleAt) {
    @Override
    public String toString() {
      return "Token";
    }
  }

  private static final int MOST_REFUSALS_IN_A_ROW = 6;
  private static final double USED_SHARE_OF_LIFETIME = 0.9;
  private static final String IF_REFUSED =
      "Check client_id, client_secret and refresh_token, or run"
          + " `tap-snapchat-ads auth --config FILE` to sign in again.";

  private final Config config;
  private final TokenEndpoint endpoint;
  private final FatalErrorLatch latch;
  private final AtomicReference<@Nullable Token> current = new AtomicReference<>();
  private final AtomicInteger refusalsInARow = new AtomicInteger();
  private final ReentrantLock renewal = new ReentrantLock();
  private String refreshToken;

  public AccessTokens(Config config, FatalErrorLatch latch) {
    this.config = config;
    this.endpoint = new TokenEndpoint(config);
    this.latch = latch;
    this.refreshToken = config.find(Settings.REFRESH_TOKEN).orElse("");
    config
        .find(Settings.ACCESS_TOKEN)
        .filter(TokenEndpoint::isUsable)
        .ifPresent(text -> current.set(new Token(text, System.nanoTime() + Long.MAX_VALUE)));
  }

  /** Makes sure of a fresh token. Of several threads that need one, only the first asks. */
  public void ensureFresh() throws SnapException, InterruptedException {
    renewal.lockInterruptibly();
    try {
      latch.check();
      Token token = current.get();
      if (token == null || System.nanoTime() - token.staleAt() >= 0) {
        current.set(renew());
      }
    } catch (SnapException e) {
      throw latch.trip(e);
    } finally {
      renewal.unlock();
    }
  }

  /** Null from a refusal until the next renewal. */
  public @Nullable Token current() {
    return current.get();
  }

  public void accepted() {
    refusalsInARow.set(0);
  }

  /** Takes note of a 401, and returns the fault to go on with. */
  public FailedAttempt refused(Token token, FailedAttempt fault) {
    boolean renewable = config.refreshesToken();
    boolean isNews = !renewable || current.compareAndSet(token, null);
    if (isNews && refusalsInARow.incrementAndGet() >= MOST_REFUSALS_IN_A_ROW) {
      refusalsInARow.set(0);
      return FailureClassifier.tokenRefusedForGood(fault, renewable);
    }
    return fault;
  }

  private Token renew() throws SnapException, InterruptedException {
    List<String> missing = config.missingCredentials();
    if (!missing.isEmpty()) {
      throw new SnapException(ErrorKind.CREDENTIALS, String.join(" ", missing));
    }
    if (!config.refreshesToken()) {
      String problem = "The access_token holds characters that no token has. ";
      throw new SnapException(ErrorKind.CREDENTIALS, problem + FailureClassifier.SIGN_IN);
    }
    QueryString form =
        QueryString.EMPTY.with("grant_type", "refresh_token").with("refresh_token", refreshToken);
    TokenEndpoint.Grant grant = endpoint.trade(form, IF_REFUSED, waited -> latch.check());
    rotateTo(grant.refreshToken());
    long goodFor = (long) (USED_SHARE_OF_LIFETIME * (double) grant.lifetime().toNanos());
    return new Token(grant.accessToken(), System.nanoTime() + goodFor);
  }

  private void rotateTo(String offered) {
    if (offered.isEmpty() || offered.equals(refreshToken)) {
      return;
    }
    if (refreshToken.equals(config.get(Settings.REFRESH_TOKEN))) {
      LoggerFactory.getLogger(AccessTokens.class)
          .info(
              "Snap sent a new refresh token, which this run uses but does not save. If the configured"
                  + " one stops working, run `tap-snapchat-ads auth`.");
    }
    refreshToken = offered;
  }

  @Override
  public void close() {
    endpoint.close();
  }
}
