package snapchatads.api.request;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.http.QueryString;

/**
 * Turns a {@code next_link} into a path and a query. Its host is dropped: only api_url gets the
 * token.
 */
final class NextLink {
  private static final int MOST_CHARACTERS = 32_768;
  private static final Pattern ORIGIN = Pattern.compile("(?i)(?:[a-z][a-z0-9+.-]*:)?//[^/?]*");
  private static final Pattern REJECTED_BY_URI =
      Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w%.~!$&'()*+,;=:@/?-]");

  private NextLink() {}

  static URI resolve(String link, URI current) throws FailedAttempt {
    if (link.length() > MOST_CHARACTERS) {
      throw FailureClassifier.badLink("is longer than " + MOST_CHARACTERS + " characters");
    }
    Matcher origin = ORIGIN.matcher(link);
    int pathStart = origin.lookingAt() ? origin.end() : 0;
    String rest =
        REJECTED_BY_URI
            .matcher(link.substring(pathStart))
            .replaceAll(c -> QueryString.encode(c.group()));
    try {
      String path = rest.isEmpty() || rest.startsWith("?") ? current.getRawPath() + rest : rest;
      URI target = current.resolve(new URI(path));
      if (target.isOpaque() || !target.getRawPath().startsWith("/")) {
        throw FailureClassifier.badLink("has no path");
      }
      return target;
    } catch (URISyntaxException e) {
      throw FailureClassifier.badLink("is not a URL");
    }
  }
}
