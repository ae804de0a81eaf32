package snapchatads.tables.definitions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a creative leads. URLs are read as advertisers write them, with macros and blanks that URI
 * refuses.
 *
 * @param parameters what Snap adds to the URL, or to each product's link in a dynamic ad
 */
record LandingPage(@Nullable String url, String parameters) {
  /** The column of the parameters, then those that can hold the URL, the likeliest first. */
  static final List<String> COLUMNS =
      List.of(
          "url_macro_parameters",
          "web_view_properties__url",
          "collection_properties__web_view__url",
          "deep_link_properties__web_view_fallback_url",
          "deep_link_properties__deep_link_uri");

  /** Fits any text. A bare {@code shop.example/sale} has a host too. */
  private static final Pattern PARTS =
      Pattern.compile(
          "(?<base>(?:(?:[^:/?#]++:)?//(?:[^/?#]*@)?|[^:/?#.]++:(?!\\d)(?<opaque>))?"
              + "(?<host>[^/?#]*+)(?<path>[^?#]*+))(?:\\?(?<query>[^#]*+))?");

  /** The parameters of dynamic ads name a macro without its braces. */
  private static final Pattern BARE_MACRO =
      Pattern.compile("(?<==)(?:campaign|adSet|ad|creative)\\.(?:id|name|headline)(?=&|$)");

  static LandingPage of(Map<String, String> cells) {
    return new LandingPage(
        COLUMNS.stream()
            .skip(1)
            .map(column -> cells.getOrDefault(column, "").strip())
            .filter(url -> !url.isEmpty())
            .findFirst()
            .orElse(null),
        cells.getOrDefault(COLUMNS.get(0), "").strip());
  }

  @Nullable String base() {
    return part("base");
  }

  @Nullable String host() {
    String host = part("opaque") == null ? part("host") : null;
    return host == null || host.isEmpty()
        ? null
        : host.replaceFirst(":\\d*$", "").toLowerCase(Locale.ROOT);
  }

  @Nullable String path() {
    String path = part("opaque") == null ? part("path") : null;
    return "".equals(path) ? "/" : path;
  }

  /** The first value of a tag among the parameters, or else in the URL, decoded if it can be. */
  @Nullable String tag(String name) {
    String added = BARE_MACRO.matcher(parameters.replaceFirst("^\\?", "")).replaceAll("{{$0}}");
    for (String pair : (added + "&" + Objects.toString(part("query"), "")).split("&", -1)) {
      int start = name.length() + 1;
      if (pair.length() > start && pair.regionMatches(true, 0, name + "=", 0, start)) {
        return decoded(pair.substring(start));
      }
    }
    return null;
  }

  private @Nullable String part(String name) {
    Matcher parts = url == null ? null : PARTS.matcher(url);
    return parts != null && parts.lookingAt() ? parts.group(name) : null;
  }

  private static String decoded(String value) {
    try {
      return URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException e) {
      return value;
    }
  }
}
