package snapchatads.acceptance.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.load.DuckDb;

/** The views of a Parquet folder, whose path has all that SQL, globs and Hive give a meaning. */
final class DuckDbViewsTest extends ViewChecks {
  private Path folder;

  @BeforeAll
  void loadAll(@TempDir Path parent) throws IOException {
    folder = parent.resolve("currency=x/it's [a*] {b}? \"c\" 100%, d\\e;");
    load(tap(), folder);
    Files.writeString(folder.resolve("ad_stats_daily/mine.parquet"), "not the tap's");
  }

  @Override
  List<Map<String, Object>> query(String sql) throws IOException {
    return DuckDb.query(Files.readString(folder.resolve("views.sql")) + sql);
  }

  @Test
  void aViewComesWithTheLastOfItsStreamsAndAMovedFolderIsFound(@TempDir Path parent)
      throws IOException {
    Path first = parent.resolve("first");
    load(Tap.on(snap).select("ad_stats_daily", "ads"), first);
    assertThat(Files.readString(first.resolve("views.sql")))
        .contains("ad_report")
        .doesNotContain("creative_report", "campaign_report");

    load(Tap.on(snap).select("creatives"), first);
    Path moved = Files.move(first, parent.resolve("moved"));

    String script = Files.readString(moved.resolve("views.sql"));
    try {
      String set = "SET VARIABLE tap_folder = " + DuckDb.literal(moved) + ";";
      assertThat(DuckDb.query(set + script + "FROM creative_report")).isNotEmpty();
    } finally {
      DuckDb.query("RESET VARIABLE tap_folder; SELECT 1");
    }
  }

  @Test
  void aScriptOfTheUsersIsLeftAlone(@TempDir Path other) throws IOException {
    Path script = Files.writeString(other.resolve("views.sql"), "SELECT 1;");

    TapRun run = load(Tap.on(snap).select("ad_stats_daily"), other);

    assertThat(script).hasContent("SELECT 1;");
    assertThat(run.stderr()).contains("views.sql was not made by this tap");
  }

  private static TapRun load(Tap tap, Path into) {
    return tap.run("load", "--into", into.toString(), "--format", "parquet").succeeded();
  }
}
