package snapchatads.api.http;

import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.util.List;

/**
 * A place on a server. It names no host, so that no request can take a token elsewhere.
 *
 * @param path encoded; it follows the server's own path unless it starts with a slash
 */
public record Address(String path, QueryString query) {
  /** The segments are plain text. */
  public static Address of(List<String> segments) {
    String path =
        segments.stream()
            // An empty segment would vanish, and leave the path of something else.
            .map(segment -> segment.isEmpty() ? "." : QueryString.encode(segment))
            .collect(joining("/"));
    return new Address(path, QueryString.EMPTY);
  }

  /** Sets a parameter, in place of any earlier value. Both are plain text. */
  public Address with(String parameter, String value) {
    return new Address(path, query.with(parameter, value));
  }

  /** Whether an id such as {@code ..} would lead the server to another path. */
  public boolean leavesItsPath() {
    return ("/" + path + "/").contains("/./") || ("/" + path + "/").contains("/../");
  }

  public URI on(URI server) {
    String base = path.startsWith("/") ? "" : server.getRawPath().replaceFirst("/?$", "/");
    return URI.create(server.getScheme() + "://" + server.getRawAuthority() + base + this);
  }

  @Override
  public String toString() {
    return path + query.asSuffix();
  }
}
