package snapchatads.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class StderrTest {
  @Test
  void anErrorThatSeveralThreadsMeetIsSaidOnce() {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Stderr stderr = new Stderr(printed);

    Stream.of("Out of memory.", "Out of memory.", "Disk full.").forEach(stderr::error);
    stderr.release(true);

    assertThat(printed.toString(UTF_8)).isEqualTo("ERROR Out of memory.\nERROR Disk full.\n");
  }
}
