package snapchatads.api.http;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.api.StubServer.ADS;

import java.io.OutputStream;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.api.Ids;
import snapchatads.api.SnapApi;
import snapchatads.api.StubServer;
import snapchatads.config.Config;

class ConnectionsTest {
  @AutoClose private final StubServer server = new StubServer();

  @ParameterizedTest
  @ValueSource(strings = {"identity", "gzip"})
  void oneConnectionServesPagesAndErrorsInTurn(String encoding) throws Exception {
    List<Integer> ports = new CopyOnWriteArrayList<>();
    server.handle(
        exchange -> {
          ports.add(exchange.getRemoteAddress().getPort());
          exchange.getResponseHeaders().add("Content-Encoding", encoding);
          exchange.sendResponseHeaders(ports.size() == 2 ? 429 : 200, 0);
          OutputStream body = exchange.getResponseBody();
          try (OutputStream out = encoding.equals("gzip") ? new GZIPOutputStream(body) : body) {
            out.write(StubServer.bytes(StubServer.ONE_AD));
          }
        });

    try (SnapApi api = server.api()) {
      api.get(ADS, Ids::new);
      api.get(ADS, Ids::new);
    }

    assertThat(ports).hasSize(3).containsOnly(ports.get(0));
  }

  @Test
  void aProxyGetsItsLoginWithAPlainRequestToo() throws Exception {
    List<String> logins = new CopyOnWriteArrayList<>();
    server.handle(
        exchange -> {
          logins.add(exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
          StubServer.send(exchange, 200, StubServer.ONE_AD);
        });
    String login = ";ProxyServer=127.0.0.1;ProxyUser=user;ProxyPassword=pässword;ProxyPort=";
    String url =
        "jdbc:snapchatads:OAuthAccessToken=stub-token;ApiUrl="
            + server.origin()
            + "/v1;TokenUrl="
            + server.origin()
            + "/token";

    try (SnapApi api =
        new SnapApi(Config.ofConnection(url + login + server.port(), new Properties()))) {
      api.get(ADS, Ids::new);
    }

    assertThat(server.requests).containsExactly(server.origin() + "/v1/adaccounts/a1/ads");
    assertThat(logins).containsExactly("Basic dXNlcjpww6Rzc3dvcmQ=");
  }
}
