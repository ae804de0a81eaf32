package snapchatads.demo;

import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.world.World;

/** Snap's sign-in and token endpoints, for one app and a user who always consents. */
public final class OAuth {
  public static final String AUTHORIZE_PATH = "/login/oauth2/authorize";
  public static final String TOKEN_PATH = "/login/oauth2/access_token";
  static final String CLIENT_ID = "demo-client-id";
  static final String CLIENT_SECRET = "demo-client-secret";
  public static final String REFRESH_TOKEN = "demo-refresh-token";
  private static final String SCOPE = "snapchat-marketing-api";
  private static final int LIFE_SECONDS = 3600;

  private final World world;
  private final AtomicLong serial = new AtomicLong();
  private final Map<String, String> redirectsByCode = new ConcurrentHashMap<>();
  private final Map<String, Instant> expiriesByHeader = new ConcurrentHashMap<>();

  OAuth(World world) {
    this.world = world;
  }

  SimReply authorize(Call call) {
    String redirect = call.parameter("redirect_uri");
    if (!call.parameter("client_id").equals(CLIENT_ID)) {
      return error("invalid_client", "Unknown client_id");
    }
    if (!redirect.matches("\\w+://\\S+") || !call.parameter("response_type").equals("code")) {
      return error("invalid_request", "redirect_uri and response_type=code are required");
    }
    if (!Arrays.asList(call.parameter("scope").split(" ", -1)).contains(SCOPE)) {
      return error("invalid_scope", "The scope must include " + SCOPE);
    }
    String code = "demo-code-" + serial.incrementAndGet();
    redirectsByCode.put(code, redirect);
    var answer = new LinkedHashMap<>(Map.of("code", code));
    if (call.has("state")) {
      answer.put("state", call.parameter("state"));
    }
    return SimReply.redirect(redirect + (redirect.contains("?") ? "&" : "?") + Call.encode(answer));
  }

  SimReply token(Call call) {
    if (!call.method().equals("POST")) {
      throw Refusal.wrongMethod(call);
    }
    if (!call.header("Content-Type").startsWith("application/x-www-form-urlencoded")) {
      return error("invalid_request", "The body must be form-encoded");
    }
    Map<String, String> form = call.form();
    if (!CLIENT_ID.equals(form.get("client_id"))
        || !CLIENT_SECRET.equals(form.get("client_secret"))) {
      return error("invalid_client", "Wrong client_id or client_secret");
    }
    return switch (form.getOrDefault("grant_type", "")) {
      case "refresh_token" ->
          REFRESH_TOKEN.equals(form.get("refresh_token"))
              ? grant()
              : error("invalid_grant", "The refresh token is invalid or revoked");
      case "authorization_code" -> {
        String redirect = redirectsByCode.remove(form.getOrDefault("code", ""));
        yield redirect != null && redirect.equals(form.get("redirect_uri"))
            ? grant()
            : error("invalid_grant", "The code is unknown, used, or for another redirect_uri");
      }
      default -> error("unsupported_grant_type", "Unknown grant_type");
    };
  }

  boolean admits(Call call) {
    return world
        .now()
        .isBefore(expiriesByHeader.getOrDefault(call.header("Authorization"), Instant.MIN));
  }

  public static SimReply unauthorized() {
    return SimReply.text(401, "text/html", "")
        .withHeader("WWW-Authenticate", "Bearer error=\"invalid_token\"");
  }

  public static SimReply error(String error, String description) {
    return SimReply.json(400, JsonFields.of("error", error).and("error_description", description));
  }

  private SimReply grant() {
    String token = "demo-access-token-" + serial.incrementAndGet();
    expiriesByHeader.put("Bearer " + token, world.now().plusSeconds(LIFE_SECONDS));
    return SimReply.json(
        200,
        JsonFields.of("access_token", token)
            .and("token_type", "Bearer")
            .and("expires_in", LIFE_SECONDS)
            .and("refresh_token", REFRESH_TOKEN)
            .and("scope", SCOPE));
  }
}
