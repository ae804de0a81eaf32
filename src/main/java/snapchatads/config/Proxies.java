package snapchatads.config;

import java.net.URI;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import snapchatads.config.value.ProxySpec;
import snapchatads.support.InputException;
import snapchatads.support.Secrets;

/** Chooses the proxy for a request. */
final class Proxies {
  // java.net.URI finds no host where the name has an underscore or the password a bare @.
  private static final Pattern PROXY_URL =
      Pattern.compile(
          "(?i)(?:http://)?(?:(?<user>[^:/]*)(?::(?!//)(?<password>.*))?@)?"
              + "(?<host>[\\w.-]+|\\[[0-9a-f:.]+])(?::(?<port>\\d{1,5}))?/?");

  private Proxies() {}

  static Optional<ProxySpec> choose(Config config, URI target) {
    if (config.get(Settings.DEMO) || isListed(target, config.find(Settings.PROXY_EXCEPTIONS))) {
      return Optional.empty();
    }
    Optional<ProxySpec> named = config.find(Settings.PROXY_SERVER).map(host -> named(host, config));
    boolean detect = config.find(Settings.PROXY_AUTO_DETECT).orElse(named.isEmpty());
    return detect ? ofEnvironment(config, target).or(() -> named) : named;
  }

  private static ProxySpec named(String host, Config config) {
    boolean login = !config.get(Settings.PROXY_AUTH_SCHEME).equals("NONE");
    return new ProxySpec(
        host,
        config.get(Settings.PROXY_PORT),
        login ? config.find(Settings.PROXY_USER).orElse(null) : null,
        login ? config.find(Settings.PROXY_PASSWORD).orElse(null) : null);
  }

  private static Optional<ProxySpec> ofEnvironment(Config config, URI target) {
    if (!"https".equalsIgnoreCase(target.getScheme())
        || isListed(target, config.find(Settings.NO_PROXY))) {
      return Optional.empty();
    }
    return config.find(Settings.HTTPS_PROXY).map(Proxies::parse);
  }

  private static ProxySpec parse(String url) {
    Matcher parts = PROXY_URL.matcher(url);
    if (parts.matches()) {
      int port = parts.group("port") == null ? 80 : Integer.parseInt(parts.group("port"));
      if (port >= 1 && port <= 65_535) {
        return new ProxySpec(
            parts.group("host"),
            port,
            Secrets.decode(parts.group("user")),
            Secrets.decode(parts.group("password")));
      }
    }
    throw new InputException(
        "HTTPS_PROXY must look like http://host:port or http://user:password@host:port."
            + " SOCKS proxies and proxies reached over TLS are not supported.");
  }

  private static boolean isListed(URI target, Optional<String> hosts) {
    String host = String.valueOf(target.getHost()).toLowerCase(Locale.ROOT);
    int usualPort = "https".equalsIgnoreCase(target.getScheme()) ? 443 : 80;
    String withPort = host + ":" + (target.getPort() < 0 ? usualPort : target.getPort());
    return Arrays.stream(hosts.orElse("").toLowerCase(Locale.ROOT).split("[,;|\\s]+"))
        .anyMatch(entry -> entry.equals("*") || covers(entry, host) || covers(entry, withPort));
  }

  private static boolean covers(String entry, String host) {
    String domain = entry.replaceFirst("^\\*?\\.", "");
    return !domain.isEmpty()
        && (host.equals(domain) || host.endsWith("." + domain) || host.equals("[" + domain + "]"));
  }
}
