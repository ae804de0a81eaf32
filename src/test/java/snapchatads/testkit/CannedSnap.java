package snapchatads.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Serves lists exactly as a test writes them, with single quotes for double ones. It starts with
 * the organization o1 and its account a1, and answers 404 to any path that it was not given.
 */
public final class CannedSnap implements AfterEachCallback {
  private record CannedReply(int status, String body) {}

  /** Paths with their queries, without the leading {@code /v1}. */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  private final Map<String, CannedReply> replies = new ConcurrentHashMap<>();
  private final List<Scans> opened = new ArrayList<>();
  private final HttpServer server;

  public CannedSnap() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/v1", this::answer);
    server.start();
    list("/me/organizations", "organization", "{'id':'o1','name':'One'}");
    list("/organizations/o1/adaccounts", "adaccount", "{'id':'a1','name':'First'}");
  }

  public Scans scans(String... keysAndValues) {
    Map<String, String> settings =
        Map.of("api_url", base(), "token_url", base() + "/token", "access_token", "canned-token");
    opened.add(new Scans(settings, Instant.parse("2026-05-04T10:00:00.5Z"), keysAndValues));
    return opened.get(opened.size() - 1);
  }

  public void list(String path, String singular, String... items) {
    pages(path, singular + "s", singular, List.of(List.of(items)));
  }

  public void pages(String path, String plural, String singular, List<List<String>> pages) {
    for (int i = 0; i < pages.size(); i++) {
      String link = "'next_link':'" + base() + path + "?cursor=" + (i + 1) + "'";
      String items =
          pages.get(i).stream()
              .map(item -> "{'" + singular + "':" + item + "}")
              .collect(Collectors.joining(","));
      String body =
          "{'request_status':'SUCCESS','paging':{%s},'%s':[%s]}"
              .formatted(i + 1 < pages.size() ? link : "", plural, items);
      replies.put(path + "#" + i, new CannedReply(200, body));
    }
  }

  public void refuse(String path, int status) {
    replies.put(path + "#0", new CannedReply(status, "{'debug_message':'No.'}"));
  }

  public List<String> paths() {
    return requests.stream().map(request -> URI.create(request).getPath()).toList();
  }

  private String base() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  private void answer(HttpExchange exchange) throws IOException {
    String request = exchange.getRequestURI().toString().substring("/v1".length());
    requests.add(request);
    Matcher cursor = Pattern.compile("cursor=(\\d+)").matcher(request);
    String key = URI.create(request).getPath() + "#" + (cursor.find() ? cursor.group(1) : "0");
    CannedReply reply = replies.getOrDefault(key, new CannedReply(404, "{}"));
    byte[] body = reply.body().replace('\'', '"').getBytes(UTF_8);
    exchange.getResponseHeaders().add("Connection", "close");
    exchange.sendResponseHeaders(reply.status(), body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    opened.forEach(Scans::close);
    server.stop(0);
  }
}
