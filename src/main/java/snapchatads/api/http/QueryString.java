package snapchatads.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query string or form. Pairs stay encoded, so that a cursor goes back as Snap wrote it. */
public final class QueryString {
  public static final QueryString EMPTY = new QueryString(List.of());

  private final List<String> pairs;

  private QueryString(List<String> pairs) {
    this.pairs = pairs;
  }

  public static QueryString parse(@Nullable String rawQuery) {
    return rawQuery == null || rawQuery.isEmpty()
        ? EMPTY
        : new QueryString(List.of(rawQuery.split("&")));
  }

  /** Fit for a path segment as well, where a plus would not mean a space. */
  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  public QueryString with(String name, String value) {
    return new QueryString(List.of(encode(name) + "=" + encode(value))).orElse(this);
  }

  public QueryString without(String name) {
    List<String> kept = new ArrayList<>();
    for (String pair : pairs) {
      if (!nameOf(pair).equals(name)) {
        kept.add(pair);
      }
    }
    return new QueryString(kept);
  }

  /** These parameters, after those of {@code defaults} that they do not name. */
  public QueryString orElse(QueryString defaults) {
    QueryString rest = defaults;
    for (String pair : pairs) {
      rest = rest.without(nameOf(pair));
    }
    List<String> all = new ArrayList<>(rest.pairs);
    all.addAll(pairs);
    return new QueryString(all);
  }

  /** The same text for the same parameters, whatever their order and escapes. */
  public String canonical() {
    List<String> sorted = new ArrayList<>();
    for (String pair : pairs) {
      sorted.add(encode(URLDecoder.decode(pair, UTF_8)));
    }
    Collections.sort(sorted);
    return "?" + String.join("&", sorted);
  }

  public String asSuffix() {
    return pairs.isEmpty() ? "" : "?" + this;
  }

  private static String nameOf(String pair) {
    int end = pair.indexOf('=');
    return URLDecoder.decode(end < 0 ? pair : pair.substring(0, end), UTF_8);
  }

  @Override
  public String toString() {
    return String.join("&", pairs);
  }
}
