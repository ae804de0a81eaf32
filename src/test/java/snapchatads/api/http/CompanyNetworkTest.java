package snapchatads.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static snapchatads.api.StubServer.ADS;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.api.Ids;
import snapchatads.api.SnapApi;
import snapchatads.api.StubServer;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.config.Config;

@Timeout(120)
class CompanyNetworkTest {
  private static final String PASSWORD = "changeit";

  @TempDir private static Path directory;
  @AutoClose private static StubServer server;

  @BeforeAll
  static void startServerWithPrivateCertificate() throws Exception {
    List<String> options =
        new ArrayList<>(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=stub"));
    options.addAll(List.of("-ext", "san=ip:127.0.0.1", "-storepass", PASSWORD));
    options.addAll(List.of("-keystore", keyStore().toString()));
    runJdkTool("keytool", options);
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    char[] password = PASSWORD.toCharArray();
    keys.init(KeyStore.getInstance(keyStore().toFile(), password), password);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    HttpsServer https = HttpsServer.create(StubServer.anyLoopbackPort(), 0);
    https.setHttpsConfigurator(new HttpsConfigurator(tls));
    server = new StubServer(https);
  }

  @Test
  void anUntrustedCertificateIsNotRetriedAndSaysHowToTrustIt() {
    assertThat(outageAfterOneAttempt(url("")))
        .hasMessageContainingAll("is not trusted", "javax.net.ssl.trustStore");
  }

  @ParameterizedTest
  @ValueSource(ints = {403, 407})
  void aProxyThatRefusesIsNotRetried(int status) throws Exception {
    try (TunnelProxy proxy = new TunnelProxy(status, server.port())) {
      assertThat(outageAfterOneAttempt(url(through(proxy))))
          .hasMessageContainingAll("The proxy refused", "" + status, "HTTPS_PROXY");
      assertThat(proxy.requests).hasSize(1);
    }
  }

  @Test
  void aProxyThatIsNotThereIsNamed() throws Exception {
    TunnelProxy gone = new TunnelProxy(200, server.port());
    gone.close();

    assertThat(outageAfterOneAttempt(url(through(gone))))
        .hasMessageContaining("through the proxy 127.0.0.1:" + gone.port());
  }

  // In a JVM of its own, because Java reads its trust store only once.
  @Test
  void eachSideOfATunnelSeesOnlyItsOwnCredentials() throws Exception {
    List<String> headersAtSnap = new CopyOnWriteArrayList<>();
    server.handle(
        exchange -> {
          headersAtSnap.addAll(exchange.getRequestHeaders().keySet());
          StubServer.send(exchange, 200, StubServer.ONE_AD);
        });
    try (TunnelProxy proxy = new TunnelProxy(200, server.port())) {
      String output = inOwnJvm(url(through(proxy) + "ProxyUser=user;ProxyPassword=p@ss:word;"));

      assertThat(output)
          .contains("ids [1]", "DEBUG")
          .doesNotContain("stub-access-token", "p@ss", "dXNlcjpw");
      assertThat(proxy.requests.get(0))
          .contains("Proxy-Authorization: Basic dXNlcjpwQHNzOndvcmQ=")
          .noneMatch(line -> line.contains("stub-access-token"));
      assertThat(headersAtSnap).contains("Authorization").doesNotContain("Proxy-authorization");
    }
  }

  @Test
  void aTrustedCertificateOfAnotherHostIsRefused() throws Exception {
    assertThat(inOwnJvm(url("").replace("127.0.0.1", "localhost")))
        .contains("The certificate of localhost")
        .doesNotContain("ids");
  }

  // At debug level, as a program that hosts the driver may log.
  private static String inOwnJvm(String url) throws Exception {
    return runJdkTool(
        "java",
        List.of(
            "-Djavax.net.ssl.trustStore=" + keyStore(),
            "-Djavax.net.ssl.trustStorePassword=" + PASSWORD,
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=trace",
            "-cp",
            System.getProperty("java.class.path"),
            Client.class.getName(),
            url));
  }

  static final class Client {
    private Client() {}

    public static void main(String[] args) throws Exception {
      try (SnapApi api = new SnapApi(Config.ofConnection(args[0], new Properties()))) {
        System.out.println("ids " + api.get(ADS, Ids::new).items().ids);
      } catch (SnapException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  private static SnapException outageAfterOneAttempt(String url) {
    try (SnapApi api = new SnapApi(Config.ofConnection(url, new Properties()))) {
      SnapException first = catchThrowableOfType(SnapException.class, () -> api.get(ADS, Ids::new));
      SnapException later = catchThrowableOfType(SnapException.class, () -> api.get(ADS, Ids::new));

      assertThat(List.of(first.kind(), later.kind())).containsOnly(ErrorKind.OUTAGE);
      assertThat(api.requestCounts().values()).containsExactly(1L);
      return first;
    }
  }

  private static String url(String more) {
    String origin = "https://127.0.0.1:" + server.port();
    return "jdbc:snapchatads:OAuthAccessToken=stub-access-token;"
        + ("ApiUrl=" + origin + "/v1;TokenUrl=" + origin + "/access_token;")
        + more;
  }

  private static String through(TunnelProxy proxy) {
    return "ProxyServer=127.0.0.1;ProxyPort=" + proxy.port() + ";";
  }

  private static Path keyStore() {
    return directory.resolve("stub.p12");
  }

  private static String runJdkTool(String name, List<String> arguments) throws Exception {
    List<String> command = new ArrayList<>(arguments);
    command.add(0, Path.of(System.getProperty("java.home"), "bin", name).toString());
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
