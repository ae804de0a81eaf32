package snapchatads.config.value;

import org.jspecify.annotations.Nullable;

/** An HTTP proxy, with the login for Basic authentication if it needs one. */
public record ProxySpec(String host, int port, @Nullable String user, @Nullable String password) {
  @Override
  public String toString() {
    return host + ":" + port;
  }
}
