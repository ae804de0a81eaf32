package snapchatads.config;

import com.fasterxml.jackson.databind.node.TextNode;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import snapchatads.config.ConfigBuilder.GivenValue;
import snapchatads.config.Setting.Trait;
import snapchatads.config.value.AccountFilter;
import snapchatads.config.value.Attribution;
import snapchatads.config.value.ConnectionString;
import snapchatads.config.value.JsonValues;
import snapchatads.config.value.ProxySpec;
import snapchatads.support.InputException;
import snapchatads.support.Secrets;

/** Checked values of settings. Immutable; two are equal if they set the same values. */
public final class Config {
  private final Map<Setting<?>, Object> values;
  private final Map<Setting<?>, String> texts;
  private final Secrets secrets;

  Config(Map<Setting<?>, Object> values, Map<Setting<?>, String> texts, Secrets secrets) {
    this.values = Map.copyOf(values);
    this.texts = Map.copyOf(texts);
    this.secrets = secrets;
  }

  /** From values by key. Every key must be known; the environment plays no part. */
  public static Config of(Map<String, String> values) {
    ConfigBuilder builder = new ConfigBuilder(warning -> {});
    values.forEach(
        (key, text) ->
            builder.set(SettingSource.FILE.find(key).orElseThrow(), key, TextNode.valueOf(text)));
    return builder.finish();
  }

  /** From JDBC's arguments, of which the URL wins. Each warning is logged once in a process. */
  public static Config ofConnection(String url, Properties info) {
    return ofConnection(url, info, ConfigLoader::warnOnce);
  }

  static Config ofConnection(String url, Properties info, Consumer<String> warnings) {
    ConfigBuilder builder = new ConfigBuilder(warnings);
    builder.setProxyFrom(System.getenv());
    ConnectionProperties.read(info, builder);
    ConnectionProperties.read(url, builder);
    return builder.finish();
  }

  /** The value or its default. Throws an InputException if there is neither. */
  public <T> T get(Setting<T> setting) {
    return find(setting).orElseThrow(() -> new InputException(missing(List.of(setting))));
  }

  /** The value or its default. */
  @SuppressWarnings("unchecked") // Each value came from its setting's own parser.
  public <T> Optional<T> find(Setting<T> setting) {
    return values.containsKey(setting)
        ? Optional.of((T) values.get(setting))
        : setting.defaultValue();
  }

  /** Checks the text as a file's would be, but not against the other settings. */
  public Config with(Setting<?> setting, String text) {
    GivenValue entry = new GivenValue(setting, setting.key(), TextNode.valueOf(text));
    entry.addSecretsTo(secrets);
    List<String> problems = new ArrayList<>();
    Object value = entry.parse(secrets, problems::add);
    InputException.throwIfAny(problems);
    Map<Setting<?>, Object> newValues = new HashMap<>(values);
    Map<Setting<?>, String> newTexts = new HashMap<>(texts);
    newValues.compute(setting, (s, old) -> value);
    newTexts.compute(setting, (s, old) -> value == null ? null : JsonValues.text(entry.value()));
    return new Config(newValues, newTexts, secrets);
  }

  /** These settings, with all that the other sets in their place. */
  public Config overriddenBy(Config other) {
    Config merged = this;
    for (Map.Entry<Setting<?>, String> text : other.texts.entrySet()) {
      merged = merged.with(text.getKey(), text.getValue());
    }
    return merged;
  }

  public Config without(Setting<?> setting) {
    return with(setting, "");
  }

  /** All that is set and that the bundled driver takes; {@link #ofConnection} reads it back. */
  public Properties toProperties() {
    Properties properties = new Properties();
    texts.forEach(
        (setting, text) -> {
          if (!setting.is(Trait.TAP_ONLY)) {
            properties.setProperty(setting.key(), text);
          }
        });
    return properties;
  }

  public Attribution attribution() {
    return new Attribution(
        get(Settings.SWIPE_UP_ATTRIBUTION_WINDOW),
        get(Settings.VIEW_ATTRIBUTION_WINDOW),
        get(Settings.ACTION_REPORT_TIME));
  }

  public AccountFilter accounts() {
    return new AccountFilter(
        get(Settings.AD_ACCOUNT_IDS),
        get(Settings.EXCLUDE_AD_ACCOUNT_IDS),
        get(Settings.ORG_ACCOUNT_IDS));
  }

  /** Shared with every config that is derived from this one. */
  public Secrets secrets() {
    return secrets;
  }

  /** Throws an InputException if the proxy that applies is one that cannot be used. */
  public Optional<ProxySpec> proxyFor(URI target) {
    return Proxies.choose(this, target);
  }

  /** False if the access token is to be used as given: by request, or for want of a grant. */
  public boolean refreshesToken() {
    return !get(Settings.INITIATE_OAUTH).equals("OFF")
        && (values.containsKey(Settings.REFRESH_TOKEN)
            || !values.containsKey(Settings.ACCESS_TOKEN));
  }

  /** False if {@code jdbc_url} or {@code driver_jar} calls for another driver. */
  public boolean usesBundledDriver() {
    return !values.containsKey(Settings.DRIVER_JAR)
        && find(Settings.JDBC_URL).map(ConnectionString::isSnapchatAds).orElse(true);
  }

  /** One problem that names the credentials still needed to reach Snap, or none. */
  public List<String> missingCredentials() {
    if (get(Settings.DEMO) || !usesBundledDriver()) {
      return List.of();
    }
    if (!refreshesToken()) {
      return values.containsKey(Settings.ACCESS_TOKEN)
          ? List.of()
          : List.of(
              "InitiateOAuth=OFF needs OAuthAccessToken. Give one, or use InitiateOAuth=REFRESH"
                  + " with the refresh token that `tap-snapchat-ads auth` gets.");
    }
    List<Setting<?>> absent =
        Settings.all().stream()
            .filter(setting -> setting.is(Trait.CREDENTIAL) && !values.containsKey(setting))
            .toList();
    return absent.isEmpty() ? List.of() : List.of(missing(absent));
  }

  private static String missing(List<Setting<?>> settings) {
    String keys = String.join(", ", settings.stream().map(Setting::key).toList());
    if (!settings.get(0).is(Trait.CREDENTIAL)) {
      return "Missing " + keys + ". Add it to the config.";
    }
    return ("Missing " + keys + " (in a connection string: ")
        + String.join(", ", settings.stream().map(Setting::propertyName).toList())
        + "). Run `tap-snapchat-ads auth --config FILE` to sign in, or try --demo.";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Config config && values.equals(config.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  /** Names the keys only, since a secret may have been pasted under any of them. */
  @Override
  public String toString() {
    return "Config" + Settings.all().stream().filter(values::containsKey).toList();
  }
}
