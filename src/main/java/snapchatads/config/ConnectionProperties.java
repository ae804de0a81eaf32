package snapchatads.config;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import snapchatads.config.value.ConnectionString;
import snapchatads.config.value.ConnectionString.Pair;
import snapchatads.config.value.ValueParsers;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;
import snapchatads.support.Secrets;

/** Turns a connection's properties into settings, and decides on those that are CData's alone. */
final class ConnectionProperties {
  /** Licence, cache and pool properties, and what SQL tools pass to every driver. */
  private static final String IGNORED =
      "user|password|rtk|oem.*|licen[cs]e.*|.*cache.*|pool.*|useconnectionpooling|authscheme"
          + "|readonly|batchsize|connectonopen";

  /** Going without one of these would send traffic by a way that the user has ruled out. */
  private static final String REFUSED = "(firewall|proxy|ssl|tls).*";

  /** The defaults of the refused properties, which some tools write out. */
  private static final Map<String, String> HARMLESS =
      Map.of(
          "firewalltype", "none",
          "firewallport", "0",
          "sslclientcerttype", "user",
          "sslclientcertsubject", "*");

  private ConnectionProperties() {}

  static void read(Properties info, ConfigBuilder builder) {
    Map<String, String> sorted = new TreeMap<>();
    info.stringPropertyNames().forEach(name -> sorted.put(name, info.getProperty(name)));
    // Callers also put numbers and booleans, which stringPropertyNames passes over.
    info.forEach((name, value) -> sorted.put(name.toString(), value.toString()));
    builder.nextSource();
    sorted.forEach((name, value) -> read(new Pair(name, value), named(name), builder));
  }

  static void read(String url, ConfigBuilder builder) {
    if (!ConnectionString.isSnapchatAds(url)) {
      builder.problem("The connection string must start with jdbc:snapchatads:");
      return;
    }
    builder.nextSource();
    try {
      int number = 0;
      boolean afterSecret = false;
      for (Pair pair : ConnectionString.parse(url).pairs()) {
        number++;
        // An unknown name after a secret may be the secret's tail, cut off at a semicolon.
        String subject = afterSecret ? "Connection property number " + number : named(pair.name());
        read(pair, subject, builder);
        afterSecret =
            Secrets.isSecretName(pair.name())
                || SettingSource.CONNECTION
                    .find(pair.name())
                    .map(Setting::isSecret)
                    .orElse(afterSecret);
      }
    } catch (InputException e) {
      e.problems().forEach(builder::problem);
    }
  }

  private static void read(Pair pair, String subject, ConfigBuilder builder) {
    String name = NameMatcher.fold(pair.name());
    String value = pair.value().strip();
    Setting<?> setting = SettingSource.CONNECTION.find(name).orElse(null);
    if (setting != null && SettingSource.CONNECTION.takes(setting)) {
      boolean endless = name.equals("timeout") && value.equals("0");
      String text = endless ? Long.toString(ValueParsers.A_YEAR_OF_SECONDS) : value;
      builder.set(setting, pair.name(), TextNode.valueOf(text));
    } else if (value.isEmpty()
        || name.matches(IGNORED)
        || value.equalsIgnoreCase(HARMLESS.get(name))) {
      return;
    } else if (setting != null) {
      builder.warn(named(pair.name()) + " has no effect. Set " + setting.key() + " in the config.");
    } else if (isRefused(name, value)) {
      builder.problem(
          subject
              + " is a firewall, certificate or proxy setting that the bundled driver cannot"
              + " honour. Remove it; use ProxyServer for an HTTP proxy, and Java's trust store for"
              + " a CA.");
    } else if (name.equals("oauthsettingslocation") || name.equals("oauthverifier")) {
      builder.warn(
          named(pair.name())
              + " has no effect. Give OAuthRefreshToken, which `tap-snapchat-ads auth` gets.");
    } else {
      SettingSource.CONNECTION.reportUnknown(name, subject, builder);
    }
  }

  // CData's Other carries a list of further properties.
  private static boolean isRefused(String name, String value) {
    return name.matches(REFUSED)
        || (name.equals("other")
            && Arrays.stream(NameMatcher.fold(value).split("[;,]"))
                .anyMatch(p -> p.matches(REFUSED)));
  }

  private static String named(String name) {
    return "Connection property " + NameMatcher.shown(name);
  }
}
