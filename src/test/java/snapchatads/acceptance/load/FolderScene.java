package snapchatads.acceptance.load;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.load.LoadedFolder;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.TestSnap;

/**
 * Two accounts, on either side of Greenwich, whose ads have delivered since well before the
 * look-back, and a folder that does not exist yet. The ad a-ad2 had its last conversions in
 * January.
 */
abstract class FolderScene {
  static final String FIRST = "2025-12-20";
  static final String LAST = "2026-03-10";
  static final String TODAY = "2026-03-15";
  static final String STATS = "ad_stats_daily";

  @AutoClose final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-15T12:00:00Z"));
  @AutoClose final LoadedFolder folder;
  final String format;
  final Tap tap = Tap.on(snap).startDate(FIRST);

  FolderScene(String format) {
    this.format = format;
    folder = new LoadedFolder(format);
    snap.account("a").inZone("America/Los_Angeles");
    snap.account("b").inZone("Asia/Tokyo");
    for (String id : List.of("a", "b")) {
      for (int i = 1; i <= 2; i++) {
        Entity ad =
            snap.account(id).campaign(id + "-c" + i).adSquad(id + "-s" + i).ad(id + "-ad" + i);
        ad.delivers(FIRST, ad.id().equals("a-ad2") ? "2025-12-28" : LAST);
      }
    }
  }

  Entity entity(EntityKind kind, String id) {
    return snap.world().find(kind, id).orElseThrow();
  }

  TapRun load(String... streams) {
    snap.clearRequests();
    return folder.load(tap.select(streams));
  }

  JsonNode statsWith(String... columns) {
    return stats(List.of(columns)::contains);
  }

  JsonNode statsWithout(String... columns) {
    return stats(column -> !List.of(columns).contains(column));
  }

  private JsonNode stats(Predicate<String> selected) {
    JsonNode catalog = tap.discover();
    Catalogs.entries(catalog).forEach(entry -> Catalogs.metadata(entry, "").put("selected", false));
    JsonNode entry = Catalogs.entry(catalog, STATS);
    Catalogs.metadata(entry, "").put("selected", true);
    Catalogs.columns(entry)
        .forEach(name -> Catalogs.metadata(entry, name).put("selected", selected.test(name)));
    return catalog;
  }

  /** Each row's values in these columns, with spaces between them. */
  List<String> cells(String stream, String... columns) {
    return folder.rows(stream).stream()
        .map(row -> Stream.of(columns).map(name -> "" + row.get(name)).collect(joining(" ")))
        .toList();
  }

  /**
   * Asserts that the stats are the simulator's, under today's names, and that there are no more.
   */
  void assertStatsAreWhole() {
    List<String> metrics =
        folder.rows(STATS).get(0).keySet().stream().filter(snap.oracle()::isMetric).toList();
    assertThat(cells(STATS, "id", "name", "campaign_name", "date", "spend", "impressions"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            snap.oracle().stats(EntityKind.AD).daily(FIRST, TODAY).metrics(metrics).stream()
                .map(
                    row ->
                        "%s %s %s %s %d %d"
                            .formatted(
                                row.id(),
                                row.entity().name(),
                                row.entity().above(EntityKind.CAMPAIGN).orElseThrow().name(),
                                row.date(),
                                row.count("spend"),
                                row.count("impressions")))
                .toList());
  }

  String firstDayAsked() {
    return snap.requests(Calls.stats()).stream()
        .map(request -> request.parameter("start_time"))
        .sorted()
        .findFirst()
        .orElseThrow();
  }

  /** The file with January's stats. */
  Path january() {
    return folder.path().resolve(STATS + (format.equals("csv") ? ".csv" : "/2026-01.parquet"));
  }

  /** What tells each visible file from one that has taken its place. */
  Map<String, String> fileIdentities() throws IOException {
    Map<String, String> identities = new TreeMap<>();
    for (String name : folder.fileNames()) {
      if (!name.startsWith(".") && !name.equals("views.sql")) {
        var file = Files.readAttributes(folder.path().resolve(name), BasicFileAttributes.class);
        identities.put(name, file.fileKey() + " " + file.lastModifiedTime());
      }
    }
    return identities;
  }

  List<String> filesChangedSince(Map<String, String> before) throws IOException {
    Map<String, String> now = fileIdentities();
    now.entrySet().removeAll(before.entrySet());
    return List.copyOf(now.keySet());
  }

  /** The files that hold these months of the stats. */
  List<String> filesOf(String... months) {
    return format.equals("csv")
        ? List.of(STATS + ".csv")
        : Stream.of(months).map(month -> STATS + "/" + month + ".parquet").toList();
  }
}
