package snapchatads.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

class AuthCommandTest {
  private static final String REDIRECT_URI = "https://localhost/snap?app=1";

  @AutoClose private final Shop shop = new Shop();
  private final Map<String, String> app = shop.snap.settings();
  private final Tap tap =
      Tap.alone()
          .variable("TAP_SNAPCHAT_ADS_API_URL", app.get("api_url"))
          .variable("TAP_SNAPCHAT_ADS_TOKEN_URL", app.get("token_url"));
  @TempDir Path folder;
  private Path config;
  private String oldConfig;

  @BeforeEach
  void writeConfigWithAnOldToken() throws IOException {
    oldConfig =
        """
        {"client_id": "%s", "client_secret": "%s", "redirect_uri": "%s", // ours
         "RefreshToken": "an-old-token", "requests_per_second": 99.50, "note": {"by": "Zoë"}}
        """
            .formatted(app.get("client_id"), app.get("client_secret"), REDIRECT_URI);
    config = Files.writeString(folder.resolve("config.json"), oldConfig);
  }

  @Test
  void newUserGetsFromNoFileToAWorkingConfig() throws IOException {
    Files.delete(config);
    String answers =
        app.get("client_id") + "\n " + app.get("client_secret") + " \r\n" + REDIRECT_URI + "\n";

    TapRun run = auth(tap, answers, address -> address).succeeded();

    assertThat(run.stdout()).isEmpty();
    assertThat(run.stderr()).doesNotContain(app.get("client_secret"), app.get("refresh_token"));
    assertThat(saved().fieldNames())
        .toIterable()
        .containsExactly("client_id", "client_secret", "redirect_uri", "refresh_token");
    assertThat(tap.run("check", "--config", config.toString()).succeeded().stdout())
        .contains("Shoes");
  }

  @Test
  void replacesTheTokenKeepsOtherKeysAndHidesTheFile() throws IOException {
    auth(tap, "", address -> address).succeeded();

    assertThat(saved().get("refresh_token").asText()).isEqualTo(app.get("refresh_token"));
    assertThat(Files.readString(config)).contains("99.50", "Zoë").doesNotContain("an-old-token");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(config)))
        .isEqualTo("rw-------");
    assertThat(folder.toFile().list()).containsExactly("config.json");
  }

  @Test
  void takesTheBareCodeAndWritesThroughALink() throws IOException {
    Path real = config;
    config = Files.createSymbolicLink(folder.resolve("link.json"), real);

    auth(tap, "", address -> address.replaceAll(".*code=([^&]*).*", "$1")).succeeded();

    assertThat(config).isSymbolicLink();
    assertThat(real).content(UTF_8).contains(app.get("refresh_token"));
  }

  @Test
  void wrongPasteChangesNothing() {
    assertRefused(address -> address.replace("state=", "state=x"), 2, "state does not match");
    assertRefused(address -> address.replaceAll("&state=[^&]*", ""), 2, "state does not match");
    assertRefused(address -> REDIRECT_URI, 2, "has no code");
    assertRefused(address -> address + "%", 2, "cut off");
    assertRefused(address -> "", 2, "No answer");
    assertRefused(address -> "a-used-code", 1, "A code works once");
    assertRefused(
        address -> REDIRECT_URI + "&error=access_denied&error_description=User+said+no",
        1,
        "User said no");
  }

  @Test
  void warnsThatAVariableOverridesTheNewToken() {
    TapRun run =
        auth(tap.variable("TAP_SNAPCHAT_ADS_REFRESH_TOKEN", "stale"), "", address -> address);

    assertThat(run.succeeded().warnings())
        .anyMatch(text -> text.contains("overrides the new token"));
  }

  @Test
  void demoSignsInButNeverTouchesTheFile() {
    assertThat(auth(tap.options("--demo"), "", address -> address).succeeded().stderr())
        .contains("Signed in");
    assertThat(config).content(UTF_8).isEqualTo(oldConfig);
  }

  @Test
  void fileThatCannotBeSavedIsFoundBeforeTheSignIn() {
    TapRun run = tap.run("auth", "--config", folder.resolve("nowhere/config.json").toString());

    assertThat(run.exited(2).stderr()).hasLineCount(1).contains("its folder does not exist");
  }

  private void assertRefused(UnaryOperator<String> paste, int exitCode, String message) {
    assertThat(auth(tap, "", paste).exited(exitCode).errors())
        .singleElement()
        .asString()
        .contains(message);
    assertThat(config).content(UTF_8).isEqualTo(oldConfig);
  }

  private JsonNode saved() throws IOException {
    return TapRun.parse(Files.readString(config));
  }

  /** Types the answers, opens the address that was printed, and pastes where it led. */
  private TapRun auth(Tap user, String answers, UnaryOperator<String> paste) {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    InputStream pasted =
        new InputStream() {
          private InputStream text;

          @Override
          public int read() throws IOException {
            if (text == null) {
              text = typed(paste.apply(browse(screen.toString(UTF_8))) + "\n");
            }
            return text.read();
          }

          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            int b = read();
            bytes[offset] = (byte) b;
            return b < 0 ? -1 : 1;
          }
        };
    return user.stdin(new SequenceInputStream(typed(answers), pasted))
        .stderrTo(screen)
        .run("auth", "--config", config.toString());
  }

  private static InputStream typed(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  private static String browse(String screen) throws IOException {
    String address =
        screen.lines().filter(line -> line.startsWith("http://127.")).findFirst().orElseThrow();
    HttpURLConnection page = (HttpURLConnection) URI.create(address).toURL().openConnection();
    page.setInstanceFollowRedirects(false);
    return page.getHeaderField("Location");
  }
}
