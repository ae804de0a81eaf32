package snapchatads.acceptance.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static snapchatads.demo.world.EntityKind.AD;
import static snapchatads.demo.world.EntityKind.CAMPAIGN;
import static snapchatads.demo.world.EntityKind.CREATIVE;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.cli.console.StopSignal;
import snapchatads.demo.world.Entity;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.load.LoadedFolder;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;

/** One night after another: each time the files must equal a fresh load. */
@ParameterizedClass
@ValueSource(strings = {"csv", "parquet"})
final class FolderNightsTest extends FolderScene {
  FolderNightsTest(String format) {
    super(format);
  }

  @Test
  void aNightReadsTheLookBackAndRewritesOnlyWhatChanged() throws IOException {
    load(STATS, "campaigns").succeeded();
    Map<String, String> before = fileIdentities();
    load(STATS, "campaigns").succeeded();
    assertThat(filesChangedSince(before)).isEmpty();
    entity(AD, "a-ad1").on("2026-03-02").set("spend", 123_456);
    entity(AD, "b-ad1").on("2026-03-03").clear();

    load(STATS, "campaigns").succeeded();

    assertStatsAreWhole();
    assertThat(firstDayAsked()).startsWith("2026-02-");
    assertThat(filesChangedSince(before)).isEqualTo(filesOf("2026-03"));
    assertThat(cells(STATS, "start_time", "id")).isSorted();
    try (LoadedFolder fresh = new LoadedFolder(format)) {
      fresh.load(tap.select(STATS)).succeeded();
      assertThat(folder.rows(STATS)).isEqualTo(fresh.rows(STATS));
    }
  }

  @Test
  void aRenameReachesTheDaysBeforeTheLookBackAndNoOtherMonth() throws IOException {
    load(STATS).succeeded();
    Map<String, String> before = fileIdentities();
    entity(CAMPAIGN, "a-c2").named("=Spring, \"sale\"\n春");

    load(STATS).succeeded();

    assertStatsAreWhole();
    assertThat(filesChangedSince(before)).isEqualTo(filesOf("2025-12", "2026-01"));
  }

  @Test
  void aRenameIsFoundWithoutTheIndexToo() throws IOException {
    load(STATS).succeeded();
    for (String name : folder.fileNames()) {
      if (name.contains("/labels/")) {
        Files.write(folder.path().resolve(name), new byte[24]);
      }
    }
    entity(AD, "a-ad2").named("Renamed");

    load(STATS).succeeded();

    assertStatsAreWhole();
  }

  @Test
  void aNightDoesNotOpenEarlierMonths() throws IOException {
    assumeTrue(format.equals("parquet"));
    load(STATS).succeeded();
    FileTime written = Files.getLastModifiedTime(january());
    Files.write(january(), new byte[(int) Files.size(january())]);
    Files.setLastModifiedTime(january(), written);
    snap.account("a").campaign("new").adSquad("new-s").ad("new-ad").spends(LAST, 1_000_000);

    assertThat(load(STATS).succeeded().warnings()).isEmpty();
  }

  @Test
  void aStreamThatLosesOrHasNoRowsCanStillBeRead() throws IOException {
    snap.account("c").ad("c-ad");
    Runnable night = () -> folder.load(tap.select(STATS).set("ad_account_ids", "c")).succeeded();
    night.run();
    assertThat(fileIdentities().keySet()).containsExactlyElementsOf(filesOf("all"));
    assertThat(folder.rows(STATS)).isEmpty();

    entity(AD, "c-ad").spends("2026-02-25", 5_000_000).spends("2026-03-05", 7_000_000);
    night.run();
    assertThat(fileIdentities().keySet()).containsExactlyElementsOf(filesOf("2026-02", "2026-03"));

    entity(AD, "c-ad").on("2026-02-25").clear();
    night.run();
    assertThat(fileIdentities().keySet()).containsExactlyElementsOf(filesOf("2026-03"));
    assertThat(cells(STATS, "date", "spend")).containsExactly("2026-03-05 7000000");
  }

  @Test
  void anEntityThatIsNoLongerListedIsMarkedOnceAndUnmarkedIfItReturns() {
    snap.account("a").child(CREATIVE, "kept");
    snap.account("b").child(CREATIVE, "other");
    Entity gone = snap.account("a").child(CREATIVE, "gone");
    load("creatives").succeeded();
    gone.unlist();

    folder.load(tap.select("creatives").set("ad_account_ids", "a")).succeeded();
    snap.world().setNow(snap.world().now().plus(Duration.ofDays(1)));
    load("creatives").succeeded();

    assertThat(cells("creatives", "id", "removed_at"))
        .contains("gone 2026-03-15T12:00:00Z", "kept null", "other null");
    snap.world().add(CREATIVE, "gone", snap.account("a"));
    load("creatives").succeeded();
    assertThat(cells("creatives", "id", "removed_at")).containsOnlyOnce("gone null");
    assertThat(cells("creatives", "removed_at")).containsOnly("null");
  }

  @Test
  void aNewColumnIsFilledAndADeselectedOneStays() {
    JsonNode fewer = statsWithout("impressions", "ad_account_id");
    folder.load(tap.catalog(fewer)).succeeded();
    assertThat(folder.rows(STATS).get(0)).doesNotContainKey("impressions");

    load(STATS).succeeded();
    assertStatsAreWhole();

    folder.load(tap.catalog(fewer)).succeeded();
    List<String> rows = cells(STATS, "date", "impressions");
    assertThat(rows).anyMatch(row -> row.matches("2026-01-.. \\d+")).contains("2026-03-01 null");

    load(STATS).succeeded();
    assertStatsAreWhole();
  }

  @Test
  void monthsThatAreNotReadAgainGetANewColumnToo() {
    folder.load(tap.catalog(statsWithout("impressions"))).succeeded();
    List<String> spend = cells(STATS, "id", "date", "spend");

    folder.load(tap.select(STATS).startDate("2026-03-01")).succeeded();

    assertThat(cells(STATS, "id", "date", "spend")).isEqualTo(spend);
    assertThat(cells(STATS, "date", "impressions"))
        .contains("2025-12-20 null")
        .anyMatch(row -> row.matches("2026-03-01 \\d+"));
  }

  @Test
  void aStreamThatIsLeftOutKeepsItsFilesAndBookmarks() throws IOException {
    load(STATS).succeeded();
    Map<String, String> before = fileIdentities();

    load("campaigns").succeeded();
    load(STATS).succeeded();

    assertThat(fileIdentities()).containsAllEntriesOf(before);
    assertThat(firstDayAsked()).startsWith("2026-02-");
  }

  @Test
  void aStreamThatWentByAnotherNameForAWhileMissesNothing() {
    folder.load(tap.select(STATS).endDate("2026-01-10")).succeeded();
    JsonNode renamed = statsWithout();
    Catalogs.entry(renamed, STATS).put("stream", "other");
    folder.load(tap.catalog(renamed)).succeeded();

    load(STATS).succeeded();

    assertStatsAreWhole();
    assertThat(folder.rows("other")).isEqualTo(folder.rows(STATS));
  }

  @Test
  void anAccountThatFailsKeepsItsRowsAndTheOthersGoOn() {
    load(STATS).succeeded();
    entity(AD, "a-ad1").on("2026-03-02").set("spend", 123_456);
    snap.when(Calls.stats().and(snap.underAccount("b"))).always(Fault.status(403));

    load(STATS).exited(3);

    assertStatsAreWhole();
  }

  @Test
  void aRunThatIsStoppedKeepsWhatItHasAndTheNextCompletesIt() {
    StopSignal signal = new StopSignal();
    snap.when(Calls.stats().and(snap.underAccount("b")))
        .always(Fault.edit(reply -> signal.raise()));

    folder.load(tap.select(STATS).stoppedBy(signal)).exited(1);
    snap.heal();
    load(STATS).succeeded();

    assertStatsAreWhole();
  }
}
