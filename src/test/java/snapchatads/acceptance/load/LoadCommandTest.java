package snapchatads.acceptance.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;

final class LoadCommandTest extends FolderScene {
  LoadCommandTest() {
    super("csv");
  }

  @Test
  void theDemoNeedsNothingButAFolder() {
    TapRun run =
        Tap.alone().run("load", "--demo", "--into", folder.path().toString(), "--select", "ads");

    assertThat(run.succeeded().stderr())
        .contains("Complete: " + folder.rows("ads").size() + " rows");
    assertThat(folder.rows("ads")).isNotEmpty();
  }

  @Test
  void aQuietRunPrintsNothingAndStillWritesItsSummary(@TempDir Path other) throws IOException {
    Path summary = other.resolve("summary.json");

    TapRun run = folder.load(tap.select(STATS).options("--quiet", "--summary", summary.toString()));

    assertThat(run.succeeded().stdout() + run.stderr()).isEmpty();
    assertThat(TapRun.parse(Files.readString(summary)).path("status").asText())
        .isEqualTo("complete");
    assertStatsAreWhole();
  }

  @Test
  void withoutADestinationItSaysWhatToGive() {
    assertThat(tap.run("load").exited(2).errors()).singleElement().asString().contains("--into");
    assertThat(tap.run("load", "--into", "").exited(2).errors()).hasSize(1);
    assertThat(
            tap.run("load", "--into", folder.path().toString(), "--format", "xlsx")
                .exited(2)
                .stderr())
        .contains("csv or parquet");
    assertThat(folder.path()).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgress://me:hunter22@localhost/ads",
        "postgresql//me:hunter22@localhost/ads",
        "postgresql//localhost/ads",
        "me@localhost/ads",
        "localhost:5432/ads",
        "host=localhost password=hunter22",
        "s3://bucket/ads",
        "~/ads"
      })
  void aMistypedUrlBecomesNoFolder(String place) {
    TapRun run = tap.run("load", "--into", place).exited(2);

    assertThat(run.errors())
        .singleElement()
        .asString()
        .contains("destination")
        .doesNotContain("hunter22");
    assertThat(Path.of(place).getName(0)).doesNotExist();
  }

  @Test
  void aFileInPlaceOfTheFolderIsOneClearError() throws IOException {
    Files.writeString(folder.path(), "mine");

    for (String command : List.of("check", "load")) {
      assertThat(folder.configure(tap).run(command).exited(1).errors())
          .singleElement()
          .asString()
          .contains("Cannot load into " + folder.path());
    }
    assertThat(folder.path()).hasContent("mine");
  }

  @Test
  void checkTriesTheDestinationAndLeavesNothingBehind() throws IOException {
    Tap check = tap.select(STATS).set("destination", folder.path().toString());

    check.run("check").succeeded();
    assertThat(folder.path().getParent()).isEmptyDirectory();

    Files.createDirectory(folder.path());
    Files.writeString(january(), "mine");
    snap.clearRequests();
    assertThat(check.run("check").exited(1).errors())
        .singleElement()
        .asString()
        .contains("not made by");
    assertThat(snap.requests(Calls.stats())).isEmpty();
    assertThat(folder.fileNames()).containsExactly(STATS + ".csv");
  }

  @Test
  void checkDoesNotSetAnEditedFileAside() throws IOException {
    load(STATS).succeeded();
    Files.writeString(january(), "edited");
    List<String> before = folder.fileNames();

    folder.configure(tap.select(STATS)).run("check").succeeded();

    assertThat(folder.fileNames()).isEqualTo(before);
  }
}
