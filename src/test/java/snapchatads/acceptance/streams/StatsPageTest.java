package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.TestSnap;

/** Syncs with each config that docs/stats.md shows. */
final class StatsPageTest {
  static Stream<JsonNode> examples() throws IOException {
    return Pattern.compile("(?s)```json\n(.*?)```")
        .matcher(Files.readString(Path.of("docs/stats.md")))
        .results()
        .map(block -> TapRun.parse(block.group(1)));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void theSettingsShownGiveRows(JsonNode settings) {
    try (TestSnap snap =
        TestSnap.start(new WorldPlan().now("2026-03-10T11:30:00Z").accounts(1).ageDays(5))) {
      Tap tap = Tap.on(snap);
      for (Map.Entry<String, JsonNode> setting : settings.properties()) {
        tap = tap.set(setting.getKey(), setting.getValue());
      }

      TapRun run = tap.sync().succeeded();

      assertThat(run.warnings()).isEmpty();
      settings
          .findValuesAsText("name")
          .forEach(report -> assertThat(run.records(report)).isNotEmpty());
      for (JsonNode metric : settings.path("extra_metrics")) {
        assertThat(run.records("ad_stats_daily"))
            .extracting(metric.asText())
            .isNotEmpty()
            .doesNotContainNull();
      }
    }
  }
}
