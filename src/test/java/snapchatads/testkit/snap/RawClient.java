package snapchatads.testkit.snap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import snapchatads.demo.http.Call;

/** Plain HTTP against a simulator, with none of the product's client. */
public final class RawClient {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Map<String, String> settings;
  private String token;

  public RawClient(Map<String, String> settings) {
    this.settings = settings;
  }

  public static HttpResponse<String> send(HttpRequest.Builder request) {
    return send(request, HttpResponse.BodyHandlers.ofString());
  }

  public static <T> HttpResponse<T> send(
      HttpRequest.Builder request, HttpResponse.BodyHandler<T> handler) {
    try {
      return HTTP.send(request.build(), handler);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public static ObjectNode json(HttpResponse<String> response) {
    return ReplyTrees.read(out -> out.write(response.body().getBytes(UTF_8)));
  }

  /** Posts the app's credentials and these fields to the token endpoint. */
  public HttpResponse<String> grant(Map<String, String> fields) {
    var form = new HashMap<>(fields);
    form.putIfAbsent("client_id", settings.get("client_id"));
    form.putIfAbsent("client_secret", settings.get("client_secret"));
    return send(
        HttpRequest.newBuilder(URI.create(settings.get("token_url")))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(Call.encode(form))));
  }

  public HttpResponse<String> refresh(String refreshToken) {
    return grant(Map.of("grant_type", "refresh_token", "refresh_token", refreshToken));
  }

  /** A request for a full URL, or for a path below the API's base. */
  public HttpRequest.Builder request(String path) {
    if (token == null) {
      token = json(refresh(settings.get("refresh_token"))).get("access_token").asText();
    }
    String url = path.startsWith("http") ? path : settings.get("api_url") + path;
    return HttpRequest.newBuilder(URI.create(url)).header("Authorization", "Bearer " + token);
  }

  public HttpResponse<String> get(String path) {
    return send(request(path));
  }

  public ObjectNode ok(String path) {
    HttpResponse<String> response = get(path);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return json(response);
  }

  /** Every page, following the next link wherever it stands. */
  public List<ObjectNode> pages(String path) {
    var pages = new ArrayList<ObjectNode>();
    for (String url = path; !url.isEmpty(); ) {
      pages.add(ok(url));
      url = pages.get(pages.size() - 1).findPath("next_link").asText();
    }
    return pages;
  }

  public List<JsonNode> items(String path, String plural, String singular) {
    return pages(path).stream()
        .flatMap(page -> page.required(plural).valueStream())
        .map(item -> item.required(singular))
        .toList();
  }

  /**
   * The entities of a stats reply: the children of its breakdown, or the one that was asked for.
   */
  public List<JsonNode> stats(String path) {
    return pages(path).stream()
        .map(page -> page.findParent("type"))
        .flatMap(
            stat ->
                stat.has("breakdown_stats")
                    ? stat.get("breakdown_stats").valueStream().flatMap(JsonNode::valueStream)
                    : Stream.of(stat))
        .toList();
  }
}
