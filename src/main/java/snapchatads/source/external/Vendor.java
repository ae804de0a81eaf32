package snapchatads.source.external;

import java.util.List;
import java.util.Locale;
import java.util.Properties;
import snapchatads.config.value.ConnectionString;

/** The drivers that need something of their own to stream rows, or to compare values. */
public enum Vendor {
  /** CData's driver for Snapchat Ads. */
  CDATA,
  H2,
  POSTGRESQL,
  MYSQL,
  SQLITE,
  OTHER;

  static final int FETCH_SIZE = 1000;

  static Vendor of(String url) {
    if (ConnectionString.isSnapchatAds(url)) {
      return CDATA;
    }
    return switch (url.split(":", 3)[1].toLowerCase(Locale.ROOT)) {
      case "h2" -> H2;
      case "postgresql" -> POSTGRESQL;
      case "mysql", "mariadb" -> MYSQL;
      case "sqlite" -> SQLITE;
      default -> OTHER;
    };
  }

  /** Passed beside the URL, unless that names them itself. */
  Properties properties(String url) {
    String given = url.toLowerCase(Locale.ROOT);
    Properties properties = new Properties();
    switch (this) {
      case POSTGRESQL -> {
        properties.setProperty("defaultRowFetchSize", Integer.toString(FETCH_SIZE));
        // Lets a bookmark's text be held against a uuid, a time or an enum.
        properties.setProperty("stringtype", "unspecified");
      }
      case MYSQL -> {
        properties.setProperty("useCursorFetch", "true");
        properties.setProperty("defaultFetchSize", Integer.toString(FETCH_SIZE));
      }
      // Both would answer a mistyped path by making an empty database there.
      case H2 -> {
        if (!given.contains(":mem:") && !given.contains(";init=")) {
          properties.setProperty("IFEXISTS", "TRUE");
        }
      }
      case SQLITE -> properties.setProperty("open_mode", "65"); // SQLITE_OPEN_READONLY | _URI
      case CDATA, OTHER -> {}
    }
    properties
        .keySet()
        .removeIf(key -> given.contains(key.toString().toLowerCase(Locale.ROOT) + "="));
    return properties;
  }

  /** Run on each new connection. */
  List<String> setUp() {
    return this == H2 ? List.of("SET LAZY_QUERY_EXECUTION TRUE", "SET TIME ZONE 'UTC'") : List.of();
  }
}
