package snapchatads.acceptance.load;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.demo.world.EntityKind.AD;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Tap;

/** Settings that change between two runs leave no wrong sum without a word. */
@ParameterizedClass
@ValueSource(strings = {"csv", "parquet"})
final class FolderSettingsTest extends FolderScene {
  FolderSettingsTest(String format) {
    super(format);
  }

  private Tap report(String level, String granularity) {
    return tap.set(
            "reports", List.of(Map.of("name", "r", "level", level, "granularity", granularity)))
        .select("r");
  }

  @ParameterizedTest
  @CsvSource({"campaign, WEEK", "campaign, HOUR", "ad, DAY"})
  void aReportWithOtherRowsIsRefusedUntilItsFilesAreGone(String level, String granularity)
      throws IOException {
    folder.load(report("campaign", "DAY")).succeeded();
    Map<String, String> before = fileIdentities();
    Tap changed = report(level, granularity);

    assertThat(folder.load(changed).exited(1).errors())
        .singleElement()
        .asString()
        .contains("campaign DAY", level + " " + granularity);
    assertThat(fileIdentities()).isEqualTo(before);

    for (String name : before.keySet()) {
      Files.delete(folder.path().resolve(name));
    }
    folder.load(changed).succeeded();

    assertThat(cells("r", "spend").stream().mapToLong(Long::parseLong).sum())
        .isEqualTo(snap.oracle().stats(AD).daily(FIRST, TODAY).sum("spend"));
  }

  @Test
  void aTargetThatHasAReportsFormerRowsGetsAWarning() {
    JsonNode state = report("campaign", "DAY").sync().succeeded().lastState();

    assertThat(report("campaign", "WEEK").state(state).sync().succeeded().warnings())
        .singleElement()
        .asString()
        .contains("campaign DAY", "new name");
  }

  @Test
  void daysOfAFormerAttributionAreNamedUntilTheyAreReplaced() {
    load(STATS).succeeded();
    Tap later =
        tap.select(STATS).startDate("2026-02-01").set("swipe_up_attribution_window", "7_DAY");

    for (int night = 0; night < 2; night++) {
      assertThat(folder.load(later).succeeded().warnings())
          .hasSize(2)
          .allMatch(line -> line.contains("--backfill " + FIRST + "..2026-01-31"));
    }
    folder.load(later.options("--backfill", FIRST + "..2026-01-31")).succeeded();

    assertThat(folder.load(later).succeeded().warnings()).isEmpty();
    assertThat(cells(STATS, "swipe_up_attribution_window")).containsOnly("7_DAY");
  }

  @Test
  void emptyRowsGoOnceTheyAreNoLongerWanted() {
    folder.load(tap.select(STATS).set("omit_empty", false)).succeeded();

    load(STATS).succeeded();

    assertStatsAreWhole();
  }
}
