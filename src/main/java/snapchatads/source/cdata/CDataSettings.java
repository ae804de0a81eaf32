package snapchatads.source.cdata;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import snapchatads.config.Config;
import snapchatads.config.Setting;
import snapchatads.config.Settings;
import snapchatads.config.value.ConnectionString;

/** What the config and a connection string for CData's driver mean to each other. */
public final class CDataSettings {
  private static final Logger LOG = LoggerFactory.getLogger(CDataSettings.class);

  private static final List<Setting<String>> CREDENTIALS =
      List.of(
          Settings.CLIENT_ID,
          Settings.CLIENT_SECRET,
          Settings.REFRESH_TOKEN,
          Settings.ACCESS_TOKEN);

  private static final List<Setting<?>> WITHOUT_EFFECT =
      List.of(
          Settings.SWIPE_UP_ATTRIBUTION_WINDOW,
          Settings.VIEW_ATTRIBUTION_WINDOW,
          Settings.ACTION_REPORT_TIME,
          Settings.REPORTS);

  private final Config config;
  private final ConnectionString string;

  public CDataSettings(Config config) {
    this.config = config;
    this.string = ConnectionString.parse(url(config));
  }

  /** A jar without a URL is taken for CData's. */
  public static String url(Config config) {
    return config.find(Settings.JDBC_URL).orElse("jdbc:cdata:snapchatads:");
  }

  /** The config's credentials under CData's names, where the string gives none of its own. */
  public Properties credentials() {
    Properties properties = new Properties();
    for (Setting<String> setting : CREDENTIALS) {
      config.find(setting).ifPresent(value -> properties.put(setting.propertyName(), value));
    }
    // CData's default is never to refresh.
    if (properties.containsKey("OAuthRefreshToken")) {
      properties.setProperty("InitiateOAuth", "REFRESH");
      // It would keep the tokens of all configs in one file, and prefer those to the config's.
      byte[] grant = properties.getProperty("OAuthRefreshToken").getBytes(StandardCharsets.UTF_8);
      properties.setProperty("OAuthSettingsLocation", "memory://" + UUID.nameUUIDFromBytes(grant));
    }
    properties.keySet().removeIf(name -> string.get(name.toString()).isPresent());
    return properties;
  }

  /** To the driver AccountId is only a default, which the tap's own filters would override. */
  public Config accounts() {
    return string
        .get("AccountId")
        .map(id -> config.with(Settings.AD_ACCOUNT_IDS, id))
        .orElse(config);
  }

  /** 0 for no cap. */
  public long maxRows() {
    long cap =
        config.with(Settings.MAX_ROWS, string.get("MaxRows").orElse("")).get(Settings.MAX_ROWS);
    return cap == Long.MAX_VALUE ? 0 : cap;
  }

  /** What in the string puts a run's rows in doubt. */
  public List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    if (maxRows() > 0) {
      doubts.add(
          "MaxRows in jdbc_url cuts every query short, the lists of accounts too, so this run moves"
              + " no bookmark. Remove it to read everything.");
    }
    if (string.get("AutoCache").filter("true"::equalsIgnoreCase).isPresent()) {
      doubts.add("AutoCache in jdbc_url can give numbers that Snap has since changed. Remove it.");
    }
    return doubts;
  }

  public void warnOfIdleSettings() {
    Config defaults = Config.of(Map.of());
    for (Setting<?> setting : WITHOUT_EFFECT) {
      if (!config.find(setting).equals(defaults.find(setting))) {
        LOG.warn(
            "{} has no effect on CData's driver. The bundled driver honours it.", setting.key());
      }
    }
  }
}
