package snapchatads.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query string or form. Pairs stay encoded, so that a cursor goes back as Snap wrote it. */
public record QueryString(List<String> pairs) {
  public static final QueryString EMPTY = new QueryString(List.of());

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
    return new QueryString(pairs.stream().filter(pair -> !nameOf(pair).equals(name)).toList());
  }

  /** These parameters, after those of {@code defaults} that they do not name. */
  public QueryString orElse(QueryString defaults) {
    QueryString rest = defaults;
    for (String pair : pairs) {
      rest = rest.without(nameOf(pair));
    }
    return new QueryString(Stream.concat(rest.pairs.stream(), pairs.stream()).toList());
  }

  /** The same text for the same parameters, whatever their order and escapes. */
  public String canonical() {
    return pairs.stream()
        .map(pair -> encode(URLDecoder.decode(pair, UTF_8)))
        .sorted()
        .collect(joining("&", "?", ""));
  }

  public String asSuffix() {
    return pairs.isEmpty() ? "" : "?" + this;
  }

  private static String nameOf(String pair) {
    return URLDecoder.decode(pair.split("=", 2)[0], UTF_8);
  }

  @Override
  public String toString() {
    return String.join("&", pairs);
  }
}
