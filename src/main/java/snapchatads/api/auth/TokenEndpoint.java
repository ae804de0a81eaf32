package snapchatads.api.auth;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.error.ReplyFields;
import snapchatads.api.error.SnapException;
import snapchatads.api.http.Address;
import snapchatads.api.http.HttpCall;
import snapchatads.api.http.HttpCall.Payload;
import snapchatads.api.http.HttpReply;
import snapchatads.api.http.QueryString;
import snapchatads.api.http.Transport;
import snapchatads.api.retry.Retries;
import snapchatads.config.Config;
import snapchatads.config.Settings;

/** Trades a grant for tokens. This is another host than the API, outside its rate limit. */
final class TokenEndpoint implements AutoCloseable {
  /** The refresh token is empty if Snap sent none. */
  record Grant(String accessToken, String refreshToken, Duration lifetime) {
    @Override
    public String toString() {
      return "Grant for " + lifetime;
    }
  }

  private static final Duration USUAL_LIFETIME = Duration.ofHours(1);

  private final Config config;
  private final Transport transport;
  private final Address address;

  TokenEndpoint(Config config) {
    URI url = config.get(Settings.TOKEN_URL);
    this.config = config;
    this.transport = new Transport(url, config);
    this.address = new Address(url.getRawPath(), QueryString.parse(url.getRawQuery()));
  }

  /** Whether it fits into a header. */
  static boolean isUsable(String accessToken) {
    return accessToken.matches("[!-~]+");
  }

  /** Asks, with all retries. */
  Grant trade(QueryString grant, String adviceIfRefused, Transport.Watch watch)
      throws SnapException, InterruptedException {
    QueryString form =
        grant
            .with("client_id", config.get(Settings.CLIENT_ID))
            .with("client_secret", config.get(Settings.CLIENT_SECRET));
    Payload body = new Payload("application/x-www-form-urlencoded", form.toString());
    HttpCall<Grant> call =
        new HttpCall<>("POST", address, body, reply -> read(reply, adviceIfRefused));
    return Retries.untilOutage(config)
        .run(attempt -> transport.send(call, null, Retries.shortTimeout(config), watch, () -> {}));
  }

  private Grant read(HttpReply reply, String adviceIfRefused) throws IOException, FailedAttempt {
    ReplyFields fields = reply.readFields();
    String accessToken = fields.get("access_token");
    String refreshToken = fields.get("refresh_token");
    List.of(accessToken, refreshToken).forEach(config.secrets()::add);
    if (reply.isSuccess() && isUsable(accessToken)) {
      return new Grant(accessToken, refreshToken, lifetime(fields.get("expires_in")));
    }
    throw FailureClassifier.ofTokenReply(reply.status(), fields, adviceIfRefused)
        .withRetryAfter(reply.retryAfter());
  }

  private static Duration lifetime(String seconds) {
    return seconds.matches("[1-9]\\d{0,8}(\\.\\d+)?")
        ? Duration.ofSeconds((long) Double.parseDouble(seconds))
        : USUAL_LIFETIME;
  }

  @Override
  public void close() {
    transport.close();
  }
}
