package snapchatads.api.auth;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.regex.Pattern;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.http.Exchange;
import snapchatads.api.http.HttpReply;
import snapchatads.api.http.QueryString;
import snapchatads.api.http.ReplyFields;
import snapchatads.api.http.Route;
import snapchatads.api.http.Transport;
import snapchatads.api.retry.Retries;
import snapchatads.config.Config;
import snapchatads.config.Settings;

/** Trades a grant for tokens. This is another host than the API, outside its rate limit. */
public final class TokenEndpoint {
  /** The refresh token is empty if Snap sent none. */
  record Grant(String accessToken, String refreshToken, Duration lifetime) {
    @Override
    public String toString() {
      return "Grant for " + lifetime;
    }
  }

  private static final Duration USUAL_LIFETIME = Duration.ofHours(1);
  private static final Pattern FITS_HEADER = Pattern.compile("[!-~]+");

  private final Config config;
  private final Transport transport;
  private final Route route;

  public TokenEndpoint(Config config, Transport transport) {
    this.config = config;
    this.transport = transport;
    this.route = new Route(config.get(Settings.TOKEN_URL), config);
  }

  static boolean isUsable(String accessToken) {
    return FITS_HEADER.matcher(accessToken).matches();
  }

  /** One attempt. */
  Grant trade(QueryString grant, String adviceIfRefused)
      throws FailedAttempt, InterruptedException {
    QueryString form =
        grant
            .with("client_id", config.get(Settings.CLIENT_ID))
            .with("client_secret", config.get(Settings.CLIENT_SECRET));
    HttpRequest.Builder request =
        HttpRequest.newBuilder(route.url())
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form.toString()));
    try (Exchange exchange =
        transport.send(
            route, request, Retries.shortTimeout(config), Exchange.IdleListener.IGNORED)) {
      HttpReply reply = HttpReply.await(exchange, route);
      ReplyFields remarks = reply.remarks();
      String accessToken = secret(remarks.get("access_token"));
      String refreshToken = secret(remarks.get("refresh_token"));
      if (reply.isSuccess() && isUsable(accessToken)) {
        return new Grant(accessToken, refreshToken, lifetime(remarks.get("expires_in")));
      }
      throw FailureClassifier.ofTokenReply(reply.status(), remarks, adviceIfRefused)
          .withRetryAfter(reply.retryAfter());
    } catch (IOException e) {
      throw FailureClassifier.ofException(e, route);
    }
  }

  private String secret(String token) {
    if (!token.isEmpty()) {
      config.secrets().add(token);
    }
    return token;
  }

  private static Duration lifetime(String seconds) {
    return seconds.matches("[1-9]\\d{0,8}(\\.\\d+)?")
        ? Duration.ofSeconds((long) Double.parseDouble(seconds))
        : USUAL_LIFETIME;
  }
}
