package snapchatads.api.request;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.http.QueryString;

/** A GET of one page. Two are equal if their path, parameters and envelope are. */
public final class Request {
  /** What a request is counted under. */
  public record Purpose(String table, @Nullable String adAccountId) {}

  private record Keys(String plural, String singular, boolean witnessed) {}

  private final Purpose purpose;
  private final Keys keys;
  // Encoded. Relative to api_url, unless it came from a link and so starts with a slash.
  private final String path;
  private final QueryString query;
  private final boolean splittable;
  private final @Nullable PageLoopGuard trail;

  private Request(
      Purpose purpose,
      Keys keys,
      String path,
      QueryString query,
      boolean splittable,
      @Nullable PageLoopGuard trail) {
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
            .map(segment -> segment.isEmpty() ? "." : QueryString.encode(segment))
            .collect(joining("/"));
    return new Request(
        purpose, new Keys(pluralKey, singularKey, false), path, QueryString.EMPTY, false, null);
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

  /**
   * Says that the caller holds the result against other numbers, so that a first page without its
   * list counts as empty at once.
   */
  public Request witnessed() {
    Keys lenient = new Keys(keys.plural(), keys.singular(), true);
    return new Request(purpose, lenient, path, query, splittable, trail);
  }

  /** How often Snap must say SUCCESS without a list before that is believed to mean no items. */
  int repliesToBelieveNoList() {
    return keys.witnessed() && !isLaterPage() ? 1 : 3;
  }

  public Purpose purpose() {
    return purpose;
  }

  String pluralKey() {
    return keys.plural();
  }

  String singularKey() {
    return keys.singular();
  }

  public boolean isSplittable() {
    return splittable;
  }

  public boolean isLaterPage() {
    return trail != null;
  }

  /** Snap has one reply with an object in place of the list. */
  public boolean isAboutUser() {
    return path.equals("me");
  }

  /** Whether an id such as {@code ..} would lead the server to another path. */
  public boolean leavesItsPath() {
    String enclosed = "/" + path + "/";
    return !isLaterPage() && (enclosed.contains("/./") || enclosed.contains("/../"));
  }

  public URI uri(URI apiUrl) {
    String root = apiUrl.getScheme() + "://" + apiUrl.getRawAuthority();
    return URI.create(root + fullPath(apiUrl) + query.asSuffix());
  }

  private String fullPath(URI apiUrl) {
    String base = apiUrl.getRawPath();
    return path.startsWith("/") ? path : base + (base.endsWith("/") ? "" : "/") + path;
  }

  /** The request for the page that a reply to this one links to. */
  public Request follow(String nextLink, URI apiUrl) throws FailedAttempt {
    URI link = NextLink.resolve(nextLink, uri(apiUrl));
    // Snap's links are not known to repeat every parameter, and a lost one changes the rows.
    QueryString linked = QueryString.parse(link.getRawQuery()).orElse(query.without("cursor"));
    PageLoopGuard here =
        trail != null ? trail : PageLoopGuard.from(fullPath(apiUrl) + query.canonical());
    PageLoopGuard next = here.next(link.getRawPath() + linked.canonical());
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
