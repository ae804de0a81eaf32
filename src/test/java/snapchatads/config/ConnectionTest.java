package snapchatads.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.config.value.ConnectionString;
import snapchatads.config.value.ProxySpec;

class ConnectionTest {
  private static final URI API = URI.create("https://api.ads.example/v1");

  private final Loading load = new Loading();

  @Test
  void cdataStringIsTakenAsItIs() {
    load.info.putAll(Map.of("user", "sa", "password", "", "Pagesize", 200, "AccountId", "loses"));

    Config config =
        Config.ofConnection(
            "JDBC:CData:SnapchatAds:InitiateOAuth=GETANDREFRESH; OAuth Client Id = id-1 ;"
                + "oauthclientsecret='a;b=''c';OAuthRefreshToken=\"r\"\"t\";AccountId=a;Timeout=60;"
                + "MaxRows=-1;Callback URL=http://localhost:33333;AuthScheme=OAuth;RTK=123;"
                + "Cache Location=C:\\cache;PoolMaxSize=5;FirewallType=NONE;SSLServerCert=;",
            load.info,
            load.warnings::add);

    assertThat(load.warnings).isEmpty();
    assertThat(config.get(Settings.CLIENT_ID)).isEqualTo("id-1");
    assertThat(config.get(Settings.CLIENT_SECRET)).isEqualTo("a;b='c");
    assertThat(config.get(Settings.REFRESH_TOKEN)).isEqualTo("r\"t");
    assertThat(config.get(Settings.AD_ACCOUNT_IDS)).containsExactly("a");
    assertThat(config.get(Settings.REQUEST_TIMEOUT)).isEqualTo(Duration.ofMinutes(1));
    assertThat(config.get(Settings.PAGE_SIZE)).isEqualTo(200);
    assertThat(config.get(Settings.MAX_ROWS)).isZero();
    assertThat(config.refreshesToken()).isTrue();
  }

  @Test
  void propertiesCarryAllThatTheDriverTakes() {
    Config config =
        load.file(
            """
            {"client_secret": "a;'b", "start_date": "2026-05-04T00:00:00+04:00", "table": "ads",
             "ad_account_ids": ["a", 7], "request_timeout": 0.5, "omit_empty": false,
             "org_account_ids": [{"organisation_id": "o"}],
             "reports": [{"name": "r", "level": "ad", "granularity": "total"}]}
            """);
    config = config.with(Settings.HTTPS_PROXY, "proxy:1").with(Settings.NO_PROXY, "localhost");
    load.info.putAll(config.toProperties());

    assertThat(load.connection(""))
        .isEqualTo(config.without(Settings.TABLE))
        .hasSameHashCodeAs(config.without(Settings.TABLE));
    assertThat(load.warnings).isEmpty();
  }

  @Test
  void timeoutOfZeroIsNone() {
    assertThat(load.connection("Timeout=0").get(Settings.REQUEST_TIMEOUT))
        .isEqualTo(Duration.ofDays(365));
  }

  @Test
  void initiateOAuthOffUsesTheAccessTokenAlone() {
    Config given = load.connection("InitiateOAuth=off;OAuthAccessToken=at;OAuthRefreshToken=rt");

    assertThat(given.refreshesToken()).isFalse();
    assertThat(given.missingCredentials()).isEmpty();
    assertThat(load.connection("InitiateOAuth=OFF;OAuthRefreshToken=rt").missingCredentials())
        .singleElement(STRING)
        .contains("needs OAuthAccessToken");
  }

  @Test
  void stringWithNoTokenPointsToAuth() {
    assertThat(load.connection("InitiateOAuth=GETANDREFRESH;").missingCredentials())
        .singleElement(STRING)
        .contains("OAuthRefreshToken", "tap-snapchat-ads auth");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          FirewallType=SOCKS5              | cannot honour
          SSLServerCert=*                  | cannot honour
          ProxySever=p                     | cannot honour
          Other='A=1;SSLServerCert=*'      | cannot honour
          ProxyAuthScheme=NTLM             | Use BASIC or NONE
          ProxySSLType=ALWAYS              | Use AUTO or TUNNEL
          ProxyServer=http://p:8080        | only the host
          ProxyPort=8080;ProxyUser=me      | ProxyUser needs ProxyServer
          AcountId=a                       | Did you mean AccountId?
          AccountId=a;AdAccountIds=b       | given twice
          OAuthClientSecret='hunter2       | malformed at character 36
          OAuthClientSecret='hun'ter2      | malformed at character 36
          OAuthClientSecret=hun;ter2       | malformed at character 40
          Timeout=5 RTK=hunter2            | Timeout: Use a number
          """)
  void whatCannotBeHonouredIsRefused(String properties, String advice) {
    assertThat(load.connectionProblems(properties))
        .singleElement(STRING)
        .contains(advice)
        .doesNotContain("hun", "ter2");
  }

  @Test
  void unknownPropertiesGetAWarningThatHoldsNoTailOfASecret() {
    load.connection(
        "OmitEmty=true;RecordLimit=1;OAuthSettingsLocation=x;OAuthClientSecret=a;tail==");

    assertThat(load.warnings)
        .satisfiesExactly(
            w -> assertThat(w).contains("OmitEmty", "Did you mean OmitEmpty?"),
            w -> assertThat(w).contains("Set record_limit in the config"),
            w -> assertThat(w).contains("auth"),
            w -> assertThat(w).contains("number 5").doesNotContain("tail"));
  }

  @Test
  void anyPropertyCanBeLookedUp() {
    ConnectionString parsed = ConnectionString.parse("jdbc:snapchatads:Auto Cache=true;A=");

    assertThat(parsed.get("autocache")).contains("true");
    assertThat(parsed.get("A")).isEmpty();
    assertThat(ConnectionString.isSnapchatAds("jdbc:h2:snapchatads:")).isFalse();
  }

  @Test
  void hugeStringIsRefused() {
    assertThat(load.connectionProblems("A='" + "''".repeat(400_000) + "'")).isEmpty();
    assertThat(load.connectionProblems("A=1;".repeat(300_000)))
        .singleElement(STRING)
        .contains("past the limit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ProxyServer=named                                       | named:80
          ProxyServer=named;ProxyPort=8080;ProxyAutoDetect=false  | named:8080
          ProxyServer=named;ProxyAutoDetect=true                  | variable:3128
          ProxyServer=named;ProxyExceptions='a;*.ads.example'     |
          ProxyAutoDetect=false                                   |
          Demo=true                                               |
          ProxyServer=                                            | variable:3128
          """)
  void proxyOfTheStringComesFirst(String properties, String proxy) {
    load.environment.put("HTTPS_PROXY", "variable:3128");

    Config config = load.file("{\"jdbc_url\": \"jdbc:snapchatads:" + properties + "\"}");

    assertThat(config.proxyFor(API).map(ProxySpec::toString)).isEqualTo(Optional.ofNullable(proxy));
  }

  @Test
  void httpsProxyCarriesItsLoginAndServesOnlyHttps() {
    load.environment.put("https_proxy", "http://corp%5Cme:p%40ss+w@rd@web_proxy:3128/");

    Config config = load.file("{}");

    assertThat(config.proxyFor(API))
        .contains(new ProxySpec("web_proxy", 3128, "corp\\me", "p@ss+w@rd"));
    assertThat(config.proxyFor(URI.create("http://127.0.0.1:9/v1"))).isEmpty();
    assertThat(config.secrets().mask("p@ss+w@rd")).isEqualTo("***");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          *                      | false
          localhost, ADS.example | false
          .example               | false
          api.ads.example:443    | false
          api.ads.example:8443   | true
          s.example              | true
          """)
  void noProxyMatchesWholeDomains(String hosts, boolean proxied) {
    load.environment.putAll(Map.of("HTTPS_PROXY", "http://proxy:3128", "NO_PROXY", hosts));

    assertThat(load.file("{}").proxyFor(API).isPresent()).isEqualTo(proxied);
  }

  @ParameterizedTest
  @ValueSource(strings = {"socks5://me:hunter2@proxy:1080", "https://proxy", "proxy:99999"})
  void unusableProxyIsRefusedOnlyWhenNeeded(String url) {
    load.environment.put("HTTPS_PROXY", url);
    Config config = load.file("{}");

    assertThat(Loading.problems(() -> config.proxyFor(API)))
        .singleElement(STRING)
        .startsWith("HTTPS_PROXY must")
        .doesNotContain("hunter2");
  }
}
