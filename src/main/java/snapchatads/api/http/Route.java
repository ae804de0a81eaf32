package snapchatads.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Config;
import snapchatads.config.value.ProxySpec;

/** The way to one host: direct, or through a proxy. */
public final class Route {
  private static final String BANNED_IN_TUNNELS = "jdk.http.auth.tunneling.disabledSchemes";

  private final URI url;
  private final @Nullable ProxySpec proxy;
  private final @Nullable String proxyLogin;
  private volatile boolean proven;

  public Route(URI url, Config config) {
    this.url = url;
    this.proxy = config.proxyFor(url).orElse(null);
    if (proxy == null || proxy.user() == null) {
      proxyLogin = null;
      return;
    }
    String login = proxy.user() + ":" + Objects.requireNonNullElse(proxy.password(), "");
    proxyLogin = Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    config.secrets().add(proxyLogin);
    // Java drops Basic credentials from a CONNECT unless told otherwise before its first request.
    if (System.getProperty(BANNED_IN_TUNNELS) == null) {
      System.setProperty(BANNED_IN_TUNNELS, "");
    }
  }

  public URI url() {
    return url;
  }

  boolean isEncrypted() {
    return "https".equalsIgnoreCase(url.getScheme());
  }

  /** Whether one client can serve both routes. */
  boolean sharesClientWith(Route other) {
    return isEncrypted() == other.isEncrypted()
        && (proxy == null ? other.proxy == null : proxy.equals(other.proxy));
  }

  void configure(HttpClient.Builder client) {
    if (proxy != null) {
      client.proxy(
          ProxySelector.of(InetSocketAddress.createUnresolved(proxy.host(), proxy.port())));
    }
  }

  // A header rather than an Authenticator, which would take over Snap's 401 as well.
  void authorize(HttpRequest.Builder request) {
    if (proxyLogin != null) {
      request.header("Proxy-Authorization", "Basic " + proxyLogin);
    }
  }

  void markProven() {
    proven = true;
  }

  /** A proxy that has never worked is set up wrongly; one that has may be restarting. */
  public boolean hasUnprovenProxy() {
    return proxy != null && !proven;
  }

  @Override
  public String toString() {
    String host = url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
    return proxy == null ? host : host + " through the proxy " + proxy.host() + ":" + proxy.port();
  }
}
