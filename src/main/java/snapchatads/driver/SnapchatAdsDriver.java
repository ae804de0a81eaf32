package snapchatads.driver;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Config;
import snapchatads.config.Setting;
import snapchatads.config.Setting.Trait;
import snapchatads.config.Settings;
import snapchatads.config.value.ConnectionString;
import snapchatads.driver.scan.SqlErrors;
import snapchatads.support.InputException;
import snapchatads.support.Product;

/** Read-only SQL over Snap's Marketing API, for URLs that start with {@code jdbc:snapchatads:}. */
public final class SnapchatAdsDriver implements Driver {
  static {
    try {
      DriverManager.registerDriver(new SnapchatAdsDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    try {
      return SharedClient.connect(Config.ofConnection(url, info == null ? new Properties() : info));
    } catch (InputException e) {
      throw SqlErrors.of(e);
    }
  }

  @Override
  public boolean acceptsURL(@Nullable String url) throws SQLException {
    if (url == null) {
      throw new SQLException("The URL is null.", "08001");
    }
    return ConnectionString.isSnapchatAds(url);
  }

  /** Each setting that a connection takes, with the value given so far or else its default. */
  @Override
  public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties info) {
    Config given = givenSoFar(url, info);
    Properties values = given.toProperties();
    boolean needsCredentials = !given.missingCredentials().isEmpty();
    List<DriverPropertyInfo> properties = new ArrayList<>();
    for (Setting<?> setting : Settings.all()) {
      if (!setting.is(Trait.TAP_ONLY)) {
        String value = values.getProperty(setting.key(), setting.defaultText().orElse(null));
        // Tools show and log these values.
        var property =
            new DriverPropertyInfo(setting.propertyName(), setting.isSecret() ? null : value);
        property.description = setting.description();
        property.required = needsCredentials && setting.is(Trait.CREDENTIAL);
        List<String> choices = setting.form().choices();
        property.choices = choices.isEmpty() ? null : choices.toArray(String[]::new);
        properties.add(property);
      }
    }
    return properties.toArray(DriverPropertyInfo[]::new);
  }

  private static Config givenSoFar(@Nullable String url, @Nullable Properties info) {
    try {
      return Config.ofConnection(url == null ? "" : url, info == null ? new Properties() : info);
    } catch (InputException e) {
      // A tool asks while its user is still typing. It is for connect to say what is wrong.
      return Config.of(Map.of());
    }
  }

  @Override
  public int getMajorVersion() {
    return version(0);
  }

  @Override
  public int getMinorVersion() {
    return version(1);
  }

  static int version(int part) {
    return Integer.parseInt(Product.version().split("\\D", -1)[part]);
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException("This driver logs through SLF4J.");
  }
}
