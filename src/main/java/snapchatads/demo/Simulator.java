package snapchatads.demo;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.Handler;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.World;
import snapchatads.support.DaemonThreads;

/**
 * Snap's Marketing API and OAuth endpoints on a loopback port, serving a {@link World}. It is
 * written from Snap's documented behaviour, apart from the client, and refuses what Snap refuses.
 */
public final class Simulator implements AutoCloseable {
  private final HttpServer server;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(DaemonThreads.named("demo-server"));

  private Simulator(Handler endpoint) throws IOException {
    // Otherwise each reply waits some 40 ms for the client's delayed acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    server = HttpServer.create(new InetSocketAddress(loopback, 0), 256);
    server.setExecutor(threads);
    server.createContext("/", exchange -> handle(exchange, endpoint));
    // The server's own thread is a daemon only if a daemon starts it.
    CompletableFuture.runAsync(server::start, threads).join();
  }

  /** Serves the small agency of {@code --demo}, on the real clock. */
  public static Simulator demo() {
    // The world is made while the client starts up.
    CompletableFuture<Router> router =
        CompletableFuture.supplyAsync(
            () -> new Router(WorldPlan.demo().build()), DaemonThreads.POOL);
    return serve(call -> router.join().answer(call));
  }

  /** Serves a world, which may be changed while the server runs. */
  public static Simulator start(World world) {
    return serve(new Router(world));
  }

  public static Simulator serve(Handler endpoint) {
    try {
      return new Simulator(endpoint);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot open a loopback port for the demo server", e);
    }
  }

  /** The settings that point the tap at this server and let it in. */
  public Map<String, String> settings() {
    return Map.of(
        "client_id", OAuth.CLIENT_ID,
        "client_secret", OAuth.CLIENT_SECRET,
        "refresh_token", OAuth.REFRESH_TOKEN,
        "api_url", origin() + "/v1",
        "token_url", origin() + OAuth.TOKEN_PATH);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  public String origin() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** An exception leaves the exchange open, so the server drops the connection mid-reply. */
  private void handle(HttpExchange exchange, Handler endpoint) throws IOException {
    SimReply reply;
    try {
      reply = endpoint.answer(Call.of(origin(), exchange));
    } catch (Refusal refusal) {
      reply = refusal.reply();
    }
    reply.headers().forEach(exchange.getResponseHeaders()::set);
    exchange.sendResponseHeaders(reply.status(), 0);
    reply.body().writeTo(exchange.getResponseBody());
    exchange.close();
  }
}
