package snapchatads.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import snapchatads.api.request.Request;
import snapchatads.config.Config;

/** A loopback server for replies that the simulator would never give. */
public final class StubServer implements AutoCloseable {
  public static final Request ADS =
      Request.of(new Request.Purpose("ads", "a1"), List.of("adaccounts", "a1", "ads"), "ads", "ad");
  public static final String ONE_AD = "{'request_status':'SUCCESS','ads':[{'ad':{'id':'1'}}]}";

  /** The raw path and query of each request but the probes. */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private volatile HttpHandler handler = exchange -> send(exchange, 200, ONE_AD);

  public StubServer() {
    this(plainServer());
  }

  public StubServer(HttpServer server) {
    this.server = server;
    server.setExecutor(threads);
    server.createContext("/v1/me", exchange -> send(exchange, 200, "{'me':{'id':'u1'}}"));
    server.createContext(
        "/",
        exchange -> {
          requests.add(exchange.getRequestURI().toString());
          handler.handle(exchange);
        });
    server.start();
  }

  public static InetSocketAddress anyLoopbackPort() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }

  private static HttpServer plainServer() {
    try {
      return HttpServer.create(anyLoopbackPort(), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String origin() {
    return "http://127.0.0.1:" + port();
  }

  public void handle(HttpHandler handler) {
    this.handler = handler;
  }

  public void handleProbesToo(HttpHandler handler) {
    server.removeContext("/v1/me");
    handle(handler);
  }

  public void answer(String json) {
    handle(exchange -> send(exchange, 200, json));
  }

  public SnapApi api(String... keysAndValues) {
    Map<String, String> values = new HashMap<>();
    values.put("api_url", origin() + "/v1");
    values.put("token_url", origin() + "/access_token");
    values.put("access_token", "stub-access-token");
    values.put("requests_per_second", "100000");
    for (int i = 0; i < keysAndValues.length; i += 2) {
      values.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return new SnapApi(Config.of(values));
  }

  /** Single quotes stand for double ones. */
  public static byte[] bytes(String json) {
    return json.replace('\'', '"').getBytes(UTF_8);
  }

  public static void send(HttpExchange exchange, int status, String json) throws IOException {
    send(exchange, status, bytes(json));
  }

  public static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    // Closing flushes the reply; on a kept connection it would wait for a delayed ACK.
    exchange.getResponseHeaders().add("Connection", "close");
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
