package snapchatads.tables.definitions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import org.jspecify.annotations.Nullable;

/** Reads tags from URLs as advertisers write them, with macros and blanks that URI refuses. */
final class UrlTags {
  private UrlTags() {}

  /** The first value of a query parameter, decoded if it can be. */
  static @Nullable String find(@Nullable String url, String tag) {
    if (url == null || url.indexOf('?') < 0) {
      return null;
    }
    for (String pair : url.substring(url.indexOf('?') + 1).split("#", -1)[0].split("&", -1)) {
      if (pair.regionMatches(true, 0, tag + "=", 0, tag.length() + 1)) {
        return decoded(pair.substring(tag.length() + 1));
      }
    }
    return null;
  }

  private static String decoded(String value) {
    try {
      return URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException e) {
      return value;
    }
  }
}
