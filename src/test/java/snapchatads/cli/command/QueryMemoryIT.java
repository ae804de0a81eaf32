package snapchatads.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import snapchatads.testkit.Launched;
import snapchatads.testkit.Tap;

final class QueryMemoryIT {
  @Test
  void runningOutOfMemoryIsAFailureWithAdvice() {
    String sql = "SELECT x FROM SYSTEM_RANGE(1, 100000000) ORDER BY -x";
    try (Launched query =
        Tap.alone().variable("JAVA_OPTS", "-Xmx48m").launch("query", "--demo", sql)) {
      assertThat(query.finish().exited(1).errors()).singleElement().asString().contains("-Xmx");
    }
  }
}
