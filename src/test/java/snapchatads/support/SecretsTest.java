package snapchatads.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.config.Config;
import snapchatads.config.Loading;
import snapchatads.config.Settings;

class SecretsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"a b/\"c", "a+b%2F%22c", "a%20b%2F%22c", "a+b%2f%22c", "a b/\\\"c", "a b\\/\\\"c"})
  void echoedFormsAreMasked(String echo) {
    Config config = Config.of(Map.of("client_secret", "a b/\"c"));

    assertThat(config.secrets().mask("<" + echo + ">")).isEqualTo("<***>");
    assertThat(config).hasToString("Config[client_secret]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:snapchatads:OAuthRefreshToken=hunter2;Timeout=5",
        "jdbc:cdata:snapchatads:RTK = 'hunter2';",
        "jdbc:snapchatads:OAuth Client Secret='hunter2",
        "jdbc:snapchatads:Other='A=1;ProxyPassword=hunter2';",
        "jdbc:h2:mem:x;USER=sa;PASSWORD=hunter2",
        "jdbc:postgresql://db/x?password=hunter%32&ssl=true",
        "jdbc:mysql://me:hunter2@db/x",
        "jdbc:sqlserver://db;password={hunter2};x=1",
        "jdbc:oracle:thin:me/hunter2@db:1521:x"
      })
  void secretsInsideAnyUrlAreMasked(String url) {
    Secrets secrets = Config.of(Map.of("jdbc_url", url)).secrets();

    assertThat(secrets.mask("Refused hunter2.")).isEqualTo("Refused ***.");
    assertThat(secrets.mask(url)).startsWith("jdbc:").doesNotContain("hunter");
  }

  @Test
  void overlappingSecretsLeaveNoPart() {
    Config config = Config.of(Map.of("client_secret", "abcdef"));
    config.with(Settings.REFRESH_TOKEN, "defghi").secrets().add("cdef");

    assertThat(config.secrets().mask("abcdefghi, abcdef")).isEqualTo("***, ***");
  }

  @Test
  void secretUnderTheWrongKeyIsNotRepeated() {
    Map<String, String> values =
        Map.of("client_secret", "hunter2", "start_date", "hunter2", "end_date", "0f".repeat(10));

    assertThat(Loading.problems(() -> Config.of(values)))
        .hasSize(2)
        .allSatisfy(problem -> assertThat(problem).doesNotContain("hunter2", "0f0f"));
  }
}
