package snapchatads.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import snapchatads.cli.console.Stderr;
import snapchatads.cli.console.Terminal;
import snapchatads.support.Progress;

class ProgressDisplayTest {
  @Test
  void timeLeftFollowsThePaceSoFar() {
    assertThat(ProgressDisplay.pace(new Progress(10, 40, 12_345, 294), Duration.ofSeconds(30)))
        .isEqualTo("12,345 rows, 9.8 req/s, 1 min 30 s left");
    assertThat(ProgressDisplay.pace(new Progress(0, 0, 0, 0), Duration.ZERO)).isEqualTo("0 rows");
  }

  @Test
  @Timeout(60)
  void barStaysBelowTheLogAndIsGoneAtTheEnd() throws InterruptedException {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    Stderr stderr = new Stderr(screen);
    Terminal terminal = new Terminal(false, true, 80, null);

    ProgressDisplay display =
        ProgressDisplay.start(() -> new Progress(10, 40, 500, 20), terminal, stderr);
    try (display) {
      // The bar is drawn by one thread while another sets its parts, so a frame can be half new.
      Pattern whole = Pattern.compile("25% \\[=+ +] +10/40 [^\\r]*500 rows");
      while (!whole.matcher(screen.toString(UTF_8)).find()) {
        Thread.sleep(20);
      }
      stderr.warn("between");
    }

    assertThat(screen.toString(UTF_8))
        .containsPattern("\r\033\\[KWARN between\n *25% \\[=+ +] +10/40 .*500 rows")
        .endsWith("\r\033[K");
  }
}
