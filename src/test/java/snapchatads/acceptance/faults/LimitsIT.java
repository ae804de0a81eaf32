package snapchatads.acceptance.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.acceptance.faults.Scene.AD_STATS;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

/** Past each limit comes a refusal, under a 256 MB heap and before {@link Launched}'s time cap. */
class LimitsIT {
  private static final String LIST = "{'ads':[";
  private static final String STATS =
      "{'timeseries_stats':[{'timeseries_stat':{'id':'a','breakdown_stats':{'ad':[";
  private static final String ROWS = STATS + "{'id':'x','timeseries':[{'dimension_stats':[";
  private static final String MEGABYTE = "x".repeat(1 << 20);

  private final Tap tap = Tap.alone().variable("JAVA_OPTS", "-Xmx256m -XX:TieredStopAtLevel=1");
  private HttpServer server;

  /** Single quotes stand for double ones. The piece is repeated until the tap hangs up. */
  private record Endless(
      String name, String stream, String head, LongFunction<String> piece, String said) {
    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Endless> replies() {
    String largeAd = "{'ad':{'id':'1','name':'" + MEGABYTE + "'}},";
    return Stream.of(
        new Endless("list", "ads", LIST, n -> largeAd, "Document length"),
        new Endless("nesting", "ads", LIST + "{'ad':{'deep':", n -> "[", "nesting depth"),
        new Endless(
            "string", "ads", LIST + "{'ad':{'name':'", n -> MEGABYTE, "String value length"),
        new Endless(
            "item",
            "ads",
            LIST + "{'ad':{'parts':[",
            n -> n == 100 ? "0]}}" : "'" + MEGABYTE + "',",
            "one item is larger than 10 MB"),
        new Endless(
            "entities", AD_STATS, STATS, n -> "{'id':'" + n + "'},", "more than 50000 entities"),
        new Endless(
            "dimension",
            "own",
            ROWS,
            n -> "{'country':'" + n + "'},",
            "more than 50000 dimension values"));
  }

  @ParameterizedTest
  @MethodSource("replies")
  void anEndlessReplyIsRefused(Endless reply) throws IOException {
    Tap served =
        serving(
            reply.stream().equals("ads") ? "ads" : "stats",
            exchange -> {
              // The account's own spend is asked for first.
              if (!exchange.getRequestURI().toString().matches(".*(/ads\\?|breakdown=ad\\b).*")) {
                send(exchange, "{'timeseries_stats':[]}");
                return;
              }
              exchange.sendResponseHeaders(200, 0);
              try (OutputStream out = new BufferedOutputStream(exchange.getResponseBody())) {
                out.write(json(reply.head()));
                for (long n = 0; ; n++) {
                  out.write(json(reply.piece().apply(n)));
                }
              }
            });

    assertRefused(served.select(reply.stream()), 1, "past a limit", reply.said());
  }

  @Test
  void aListThatNeverEndsIsRefused() throws IOException {
    AtomicLong pages = new AtomicLong();
    Tap served =
        serving(
            "ads",
            exchange ->
                send(
                    exchange,
                    "{'ads':[],'paging':{'next_link':'?cursor=" + pages.incrementAndGet() + "'}}"));

    assertRefused(served.select("ads"), 1, "past the limit of 10000 pages");
  }

  @Test
  void filesThatAreTooLargeOrTooDeepAreRefused() throws IOException {
    Tap served = serving("ads", exchange -> send(exchange, "{'ads':[]}"));

    assertRefused(
        served.file("--state", "[" + ("\"" + MEGABYTE + "\",").repeat(50) + "]"),
        2,
        "past a limit");
    assertRefused(served.file("--catalog", "[" + "{},".repeat(3_000_000) + "]"), 2, "past a limit");
    assertRefused(served.file("--config", "[".repeat(100_000)), 2, "past a limit");
  }

  @AfterEach
  void stopServer() {
    server.stop(0);
  }

  private static void assertRefused(Tap tap, int exitCode, String... said) {
    TapRun run = tap.launch().finish().exited(exitCode);

    assertThat(run.errors()).singleElement().asString().contains(said);
    assertThat(run.stderr()).doesNotContain("OutOfMemory");
  }

  /** One account whose lists are empty, but for the path that the handler answers. */
  private Tap serving(String path, HttpHandler handler) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/adaccounts/a/" + path, handler);
    server.createContext(
        "/",
        exchange ->
            send(
                exchange,
                "{'me':{},'organizations':[{'organization':{'id':'o'}}],'campaigns':[],'adsquads':[],'ads':[],"
                    + "'adaccounts':[{'adaccount':{'id':'a','timezone':'UTC'}}]}"));
    server.start();
    String origin = "http://127.0.0.1:" + server.getAddress().getPort();
    return tap.set("api_url", origin + "/v1")
        .set("token_url", origin + "/token")
        .set("access_token", "any-token")
        .set("requests_per_second", 100_000)
        .set(
            "reports",
            List.of(
                Map.of("name", "own", "level", "ad", "granularity", "DAY", "dimension", "country")))
        .startDate(Scene.FIRST)
        .endDate(Scene.LAST);
  }

  private static void send(HttpExchange exchange, String body) throws IOException {
    exchange.sendResponseHeaders(200, json(body).length);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(json(body));
    }
  }

  private static byte[] json(String text) {
    return text.replace('\'', '"').getBytes(UTF_8);
  }
}
