package snapchatads.api.request;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.http.Address;
import snapchatads.api.http.QueryString;

/** A GET of one page of a list. Two are equal if their path, parameters and envelope are. */
public record Request(
    Purpose purpose,
    Address address,
    ListKeys keys,
    boolean isSplittable,
    @Nullable PageLoopGuard earlierPages) {

  /** What a request is counted under. */
  public record Purpose(String table, @Nullable String adAccountId) {}

  record ListKeys(String plural, String singular, boolean witnessed) {}

  /** The segments are plain text, and follow {@code api_url}. */
  public static Request of(
      Purpose purpose, List<String> pathSegments, String pluralKey, String singularKey) {
    ListKeys keys = new ListKeys(pluralKey, singularKey, false);
    return new Request(purpose, Address.of(pathSegments), keys, false, null);
  }

  /** Sets a parameter, in place of any earlier value. Both are plain text. */
  public Request with(String parameter, String value) {
    return new Request(purpose, address.with(parameter, value), keys, isSplittable, earlierPages);
  }

  /**
   * Says that the caller can ask for less: a timeout, repeated 5xx or E9001 then ends early, as
   * TOO_LARGE. The following pages are splittable too.
   */
  public Request splittable() {
    return new Request(purpose, address, keys, true, earlierPages);
  }

  /**
   * Says that the caller holds the result against other numbers, so that a first page without its
   * list counts as empty at once.
   */
  public Request witnessed() {
    ListKeys lenient = new ListKeys(keys.plural(), keys.singular(), true);
    return new Request(purpose, address, lenient, isSplittable, earlierPages);
  }

  /** The request for the page that a reply to this one links to. */
  Request follow(String nextLink, URI apiUrl) throws FailedAttempt {
    URI here = address.on(apiUrl);
    URI link = NextLink.resolve(nextLink, here);
    // Snap's links are not known to repeat every parameter, and a lost one changes the rows.
    QueryString query =
        QueryString.parse(link.getRawQuery()).orElse(address.query().without("cursor"));
    PageLoopGuard read =
        earlierPages != null
            ? earlierPages
            : PageLoopGuard.of(here.getRawPath() + address.query().canonical(), null);
    PageLoopGuard next = PageLoopGuard.of(link.getRawPath() + query.canonical(), read);
    return new Request(purpose, new Address(link.getRawPath(), query), keys, isSplittable, next);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Request that && identity().equals(that.identity());
  }

  @Override
  public int hashCode() {
    return identity().hashCode();
  }

  private List<String> identity() {
    return List.of(address.path(), address.query().canonical(), keys.plural(), keys.singular());
  }

  @Override
  public String toString() {
    return address.toString();
  }
}
