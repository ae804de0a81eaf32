package snapchatads.api.auth;

import java.net.URI;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.api.http.QueryString;
import snapchatads.config.Config;
import snapchatads.config.Settings;

/** The two OAuth steps that give a refresh token, for a config with the app and its redirect. */
public record SignIn(Config config) {
  private static final String SCOPE = "snapchat-marketing-api";
  private static final String IF_REFUSED =
      "A code works once, and not for long. Check client_id, client_secret and redirect_uri, and"
          + " sign in again.";

  /** The page on which the user grants access. Snap hands {@code state} back with the code. */
  public URI url(String state) {
    QueryString query =
        QueryString.EMPTY
            .with("client_id", config.get(Settings.CLIENT_ID))
            .with("redirect_uri", config.get(Settings.REDIRECT_URI))
            .with("response_type", "code")
            .with("scope", SCOPE)
            .with("state", state);
    return config.get(Settings.TOKEN_URL).resolve("./authorize" + query.asSuffix());
  }

  /** Trades the code of the redirect for a refresh token. */
  public String exchange(String code) throws SnapException, InterruptedException {
    config.secrets().add(code);
    QueryString form =
        QueryString.EMPTY
            .with("grant_type", "authorization_code")
            .with("code", code)
            .with("redirect_uri", config.get(Settings.REDIRECT_URI));
    try (TokenEndpoint endpoint = new TokenEndpoint(config)) {
      String refreshToken = endpoint.trade(form, IF_REFUSED, waited -> {}).refreshToken();
      if (refreshToken.isEmpty()) {
        throw new SnapException(
            ErrorKind.CREDENTIALS, "Snap's token endpoint sent no refresh_token. Sign in again.");
      }
      return refreshToken;
    }
  }
}
