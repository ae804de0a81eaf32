package snapchatads.driver;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Config;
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
  public boolean acceptsURL(String url) {
    return ConnectionString.isSnapchatAds(url);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return Integer.parseInt(Product.version().split("\\D", -1)[0]);
  }

  @Override
  public int getMinorVersion() {
    return Integer.parseInt(Product.version().split("\\D", -1)[1]);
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
