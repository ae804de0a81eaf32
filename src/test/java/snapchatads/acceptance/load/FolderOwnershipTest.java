package snapchatads.acceptance.load;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.demo.world.EntityKind.AD;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;

/** The tap changes only what it made, and notices what others did to that. */
@ParameterizedClass
@ValueSource(strings = {"csv", "parquet"})
final class FolderOwnershipTest extends FolderScene {
  FolderOwnershipTest(String format) {
    super(format);
  }

  @Test
  void aFileOfTheSameNameIsRefusedBeforeAnyStatsAreRead() throws IOException {
    Files.createDirectories(january().getParent());
    Files.writeString(january(), "mine");

    TapRun run = load(STATS, "campaigns").exited(1);

    assertThat(run.errors()).singleElement().asString().contains(january() + " was not made by");
    assertThat(january()).hasContent("mine");
    assertThat(fileIdentities()).hasSize(1);
    assertThat(snap.requests(Calls.stats())).isEmpty();
  }

  @Test
  void aCopyThatAQueryOfTheFolderWouldCountIsNamedAndKept() throws IOException {
    load(STATS).succeeded();
    Path copy = Files.copy(january(), january().resolveSibling("conflicted copy." + format));

    List<String> warnings = load(STATS).succeeded().warnings();

    assertThat(warnings)
        .hasSize(format.equals("parquet") ? 1 : 0)
        .allMatch(line -> line.contains(copy.toString()));
    assertThat(copy).exists();
  }

  @Test
  void otherFilesAndTheUsersPermissionsSurvive() throws IOException {
    load(STATS).succeeded();
    Path notes = Files.writeString(january().resolveSibling("notes.txt"), "mine");
    Files.setPosixFilePermissions(january(), PosixFilePermissions.fromString("rw-r-----"));
    entity(AD, "a-ad2").named("Renamed");

    load(STATS).succeeded();

    assertStatsAreWhole();
    assertThat(notes).hasContent("mine");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(january())))
        .isEqualTo("rw-r-----");
  }

  @Test
  void aMissingFileIsReadAgainEvenForAnAccountThatTheNextRunLeftOut() throws IOException {
    load(STATS).succeeded();
    Files.delete(january());

    folder.load(tap.select(STATS).set("ad_account_ids", "a")).succeeded();
    load(STATS).succeeded();

    assertStatsAreWhole();
  }

  @Test
  void anEditedFileIsSetAsideAndReadAgain() throws IOException {
    load(STATS).succeeded();
    byte[] edited = Files.readAllBytes(january());
    edited[edited.length / 2]++;
    Files.write(january(), edited);
    Files.setLastModifiedTime(january(), FileTime.fromMillis(1000));

    TapRun run = load(STATS).succeeded();

    String aside =
        STATS + (format.equals("csv") ? "" : ".2026-01") + ".edited-20260315-120000." + format;
    assertThat(run.warnings()).singleElement().asString().contains("changed by another", aside);
    assertThat(folder.path().resolve(aside)).hasBinaryContent(edited);
    assertStatsAreWhole();
  }

  @Test
  void aFileThatIsSavedDuringTheRunIsNotOverwritten() throws IOException {
    load(STATS).succeeded();
    entity(AD, "a-ad2").named("Renamed");
    snap.when(Calls.stats()).once(Fault.edit(reply -> append("mine")));

    TapRun run = load(STATS).exited(1);

    assertThat(run.errors()).singleElement().asString().contains("changed during the run");
    assertThat(load(STATS).succeeded().warnings()).singleElement().asString().contains(".edited-");
    assertStatsAreWhole();
  }

  @Test
  void aQuietRunSaysThatItHasSetAFileAside() {
    load(STATS).succeeded();
    append("mine");

    TapRun run = folder.load(tap.select(STATS).options("--quiet")).succeeded();

    assertThat(run.stderr().lines()).singleElement().asString().contains("WARN", ".edited-");
  }

  private void append(String text) {
    try {
      Files.writeString(january(), text, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aCopyWithNewTimesIsNoEdit() throws IOException {
    load(STATS).succeeded();
    for (String name : folder.fileNames()) {
      Files.setLastModifiedTime(folder.path().resolve(name), FileTime.fromMillis(1000));
    }
    Map<String, String> before = fileIdentities();

    assertThat(load(STATS).succeeded().warnings()).isEmpty();

    assertThat(firstDayAsked()).startsWith("2026-02-");
    assertThat(fileIdentities()).isEqualTo(before);
  }

  @Test
  void aFolderKeepsItsFormatAndItsKindOfRows() throws IOException {
    load("campaigns").succeeded();
    Map<String, String> before = fileIdentities();
    var again = tap.select("campaigns").set("destination", folder.path().toString());

    again.run("load").succeeded();
    TapRun otherFormat =
        again.set("destination_format", format.equals("csv") ? "parquet" : "csv").run("load");
    TapRun demo = again.run("load", "--demo", "--into", folder.path().toString());

    assertThat(otherFormat.exited(1).errors())
        .singleElement()
        .asString()
        .contains("holds " + format);
    assertThat(demo.exited(1).errors()).singleElement().asString().contains("holds real rows");
    assertThat(again.run("load", "--demo").exited(2).stderr()).contains("--into");
    assertThat(fileIdentities()).isEqualTo(before);
  }

  @Test
  void aManifestThatCannotBeBelievedChangesNothing() throws IOException {
    load("campaigns").succeeded();
    Map<String, String> before = fileIdentities();
    String manifest = Files.readString(folder.manifest());

    for (List<String> damage :
        List.of(
            List.of(manifest.replaceFirst("\"format\":1", "\"format\":2"), "newer version"),
            List.of(manifest.substring(0, manifest.length() / 2), "is damaged"),
            List.of("", "is damaged"),
            List.of(manifest.replace("\"stem\":\"", "\"stem\":\"../"), "is damaged"))) {
      Files.writeString(folder.manifest(), damage.get(0));

      assertThat(load("campaigns").exited(1).errors())
          .singleElement()
          .asString()
          .contains(damage.get(1));
      assertThat(folder.manifest()).hasContent(damage.get(0));
    }
    assertThat(fileIdentities()).isEqualTo(before);
  }
}
