package snapchatads.acceptance.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.acceptance.foreign.H2;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Tap;

/**
 * Folders in format 1, which every later release must continue. They hold the scene's stats, and a
 * table of every type. Never write them anew: add a folder for a new format.
 */
@ParameterizedClass
@ValueSource(strings = {"csv", "parquet"})
final class FolderFormat1Test extends FolderScene {
  @RegisterExtension final H2 h2 = new H2();

  FolderFormat1Test(String format) throws IOException {
    super(format);
    Path fixture = Path.of("src/test/resources/snapchatads/load/format-1", format);
    try (Stream<Path> files = Files.walk(fixture)) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.path().resolve(fixture.relativize(file)));
      }
    }
  }

  @Test
  void aNightContinuesFromItsBookmarks() {
    entity(EntityKind.AD, "a-ad2").named("Renamed");
    entity(EntityKind.AD, "b-ad1").on("2026-03-03").clear();
    Tap same = tap.catalog(statsWith("name", "campaign_name", "date", "spend", "impressions"));

    assertThat(folder.load(same).succeeded().warnings()).isEmpty();

    assertThat(firstDayAsked()).startsWith("2026-02-");
    assertStatsAreWhole();
  }

  @Test
  void valuesOfEveryTypeSurviveAMerge() throws SQLException {
    Tap later =
        h2.after(
            FolderOtherSourceTest.EVERY_TYPE
                + "DELETE FROM t; INSERT INTO t (id, version) VALUES (3, 3), (4, 0)");

    assertThat(folder.load(later.catalog(H2.incremental("t", "version"))).succeeded().warnings())
        .isEmpty();

    FolderOtherSourceTest.assertEveryType(folder.rows("t"));
    assertThat(cells("t", "ID")).hasSize(7).containsSequence("2", "3", "10");
  }
}
