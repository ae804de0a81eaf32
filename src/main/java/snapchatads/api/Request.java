package snapchatads.api;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A GET of one page. Two are equal if their path, parameters and envelope are. */
public final class Request {
  /** What a request is counted under. */
  public record Purpose(String table, @Nullable String adAccountId) {}

  private record Keys(String plural, String singular) {}

  private final Purpose purpose;
  private final Keys keys;
  // Encoded. Relative to api_url, unless it came from a link and so starts with a slash.
  private final String path;
  private final Query query;
  private final boolean splittable;
  private final @Nullable PageTrail trail;

  private Request(
      Purpose purpose,
      Keys keys,
      String path,
      Query query,
      boolean splittable,
      @Nullable PageTrail trail) {
    this.purpose = purpose;
    this.keys = keys;
    this.path = path;
    this.query = query;
    this.splittable = splittable;
    this.trail = trail;
  }

  /** The segments are plain text, and follow {@code api_url}. */
  public static Request of(
      Purpose purpose, List<String> pathSegments, String pluralKey, String singularKey) {
    String path =
        pathSegments.stream()
            // An empty segment would vanish, and leave the path of something else.
            .map(segment -> segment.isEmpty() ? "." : Query.encode(segment))
            .collect(joining("/"));
    return new Request(purpose, new Keys(pluralKey, singularKey), path, Query.EMPTY, false, null);
  }

  /** Sets a parameter, in place of any earlier value. Both are plain text. */
  public Request with(String parameter, String value) {
    return new Request(purpose, keys, path, query.with(parameter, value), splittable, trail);
  }

  /**
   * Says that the caller can ask for less: a timeout, repeated 5xx or E9001 then ends early, as
   * TOO_LARGE. The following pages are splittable too.
   */
  public Request splittable() {
    return new Request(purpose, keys, path, query, true, trail);
  }

  Purpose purpose() {
    return purpose;
  }

  String pluralKey() {
    return keys.plural();
  }

  String singularKey() {
    return keys.singular();
  }

  boolean isSplittable() {
    return splittable;
  }

  boolean isLaterPage() {
    return trail != null;
  }

  /** Snap has one reply with an object in place of the list. */
  boolean isAboutUser() {
    return path.equals("me");
  }

  /** Whether an id such as {@code ..} would lead the server to another path. */
  boolean leavesItsPath() {
    String enclosed = "/" + path + "/";
    return !isLaterPage() && (enclosed.contains("/./") || enclosed.contains("/../"));
  }

  URI uri(URI apiUrl) {
    String root = apiUrl.getScheme() + "://" + apiUrl.getRawAuthority();
    return URI.create(root + fullPath(apiUrl) + query.asSuffix());
  }

  private String fullPath(URI apiUrl) {
    String base = apiUrl.getRawPath();
    return path.startsWith("/") ? path : base + (base.endsWith("/") ? "" : "/") + path;
  }

  /** The request for the page that a reply to this one links to. */
  Request follow(String nextLink, URI apiUrl) throws Fault {
    URI link = Links.resolve(nextLink, uri(apiUrl));
    // Snap's links are not known to repeat every parameter, and a lost one changes the rows.
    Query linked = Query.parse(link.getRawQuery()).orElse(query.without("cursor"));
    PageTrail here = trail != null ? trail : PageTrail.from(fullPath(apiUrl) + query.canonical());
    PageTrail next = here.next(link.getRawPath() + linked.canonical());
    return new Request(purpose, keys, link.getRawPath(), linked, splittable, next);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Request that
        && path.equals(that.path)
        && keys.plural().equals(that.keys.plural())
        && keys.singular().equals(that.keys.singular())
        && query.canonical().equals(that.query.canonical());
  }

  @Override
  public int hashCode() {
    return Objects.hash(path, keys.plural(), keys.singular(), query.canonical());
  }

  @Override
  public String toString() {
    return path + query.asSuffix();
  }
}
