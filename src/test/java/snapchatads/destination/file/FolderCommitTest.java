package snapchatads.destination.file;

import static java.time.temporal.ChronoUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.destination.DestinationException;
import snapchatads.destination.Slice;
import snapchatads.destination.SliceWriter;
import snapchatads.destination.StreamSchema;
import snapchatads.destination.TimeSpan;
import snapchatads.destination.file.format.FileFormat;
import snapchatads.json.Json;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;
import snapchatads.singer.State;
import snapchatads.testkit.load.LoadedFolder;

/** What a short run through the command line does not reach: hours of work, and half a commit. */
@ParameterizedClass
@ValueSource(strings = {"csv", "parquet"})
final class FolderCommitTest {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final StreamColumn ID = new StreamColumn("id", DataType.INTEGER, null, "");
  private static final StreamColumn TIME = new StreamColumn("time", DataType.INSTANT, null, "");
  private static final StreamColumn SPEND = new StreamColumn("spend", DataType.INTEGER, null, "");
  private static final StreamSchema FIRST = series("first");
  private static final StreamSchema SECOND = series("second");

  @AutoClose private final LoadedFolder folder;
  private final FileFormat format;
  private Instant now = START;
  private FolderDestination destination;
  private State state;

  FolderCommitTest(String format) {
    this.folder = new LoadedFolder(format);
    this.format = FileFormat.of(format);
    open();
  }

  private static StreamSchema series(String name) {
    return new StreamSchema(
        name,
        name,
        "",
        List.of(ID, TIME, SPEND),
        List.of(ID, TIME),
        null,
        TIME,
        TIME,
        false,
        false,
        true,
        false);
  }

  private void open() {
    Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
    destination = new FolderDestination(folder.path(), format, false, clock);
    Map<StreamSchema, List<String>> parents = new LinkedHashMap<>();
    parents.put(FIRST, List.of("a", "b"));
    parents.put(SECOND, List.of("a"));
    state = destination.open(parents);
    parents.keySet().forEach(destination::prepare);
  }

  /** Replaces a parent's day by these ids, and notes the spend as its bookmark. */
  private void write(StreamSchema stream, String parent, int day, long spend, long... ids) {
    Instant time = START.plus(day, DAYS);
    try (SliceWriter slice = destination.begin(new Slice(stream, parent, null))) {
      for (long id : ids) {
        slice.write(new Object[] {id, time, spend});
      }
      slice.finish(List.of(new TimeSpan(time, time.plus(1, DAYS))));
    }
    state.put(stream.id(), parent, Json.object().put("spend", spend), List.of());
  }

  private List<String> rows(String stream) {
    return folder.rows(stream).stream()
        .map(row -> row.get("parent_id") + " " + row.get("id") + " " + row.get("spend"))
        .toList();
  }

  private void checkpointAfter(int minutes) {
    now = now.plus(Duration.ofMinutes(minutes));
    destination.checkpoint();
  }

  @Test
  void aLongRunCommitsInBetweenButDoesNotCopyHistoryForAFewRows() {
    write(FIRST, "a", 0, 5, 1, 2, 3);
    checkpointAfter(0);
    assertThat(rows("first")).isEmpty();
    checkpointAfter(1);
    assertThat(rows("first")).hasSize(3);

    write(FIRST, "b", 0, 6, 4);
    checkpointAfter(9);
    assertThat(rows("first")).hasSize(3);
    checkpointAfter(1);
    assertThat(rows("first")).hasSize(4);

    write(FIRST, "a", 0, 7, 2);
    destination.finish(Set.of());
    assertThat(rows("first")).containsExactly("a 2 7", "b 4 6");
  }

  @Test
  void aLargeStreamIsWrittenOnceItHasEndedAndNoStateClaimsTheRowsOfAnother() {
    write(FIRST, "a", 0, 5, LongStream.range(0, 5_000).toArray());
    write(SECOND, "a", 0, 6, 1);

    destination.ended(FIRST);
    destination.ended(SECOND);

    assertThat(rows("first")).hasSize(5_000);
    assertThat(rows("second")).isEmpty();
    assertThat(folder.path().resolve(".tap-snapchat-ads/manifest.json"))
        .content()
        .doesNotContain("\"spend\":");

    destination.finish(Set.of());
    open();
    destination.finish(Set.of());

    assertThat(rows("first")).hasSize(5_000);
    assertThat(rows("second")).containsExactly("a 1 6");
    assertThat(state.bookmark("first", "a").path("spend").asInt()).isEqualTo(5);
  }

  @Test
  void aSliceThatIsGivenUpChangesNothing() {
    write(FIRST, "a", 0, 5, 1);
    try (SliceWriter slice = destination.begin(new Slice(FIRST, "b", null))) {
      // More than stays in the heap.
      for (long id = 0; id < 80_000; id++) {
        slice.write(new Object[] {id, START, 9L});
      }
    }
    destination.finish(Set.of());

    assertThat(rows("first")).containsExactly("a 1 5");
    assertThat(folder.fileNames()).noneMatch(name -> name.endsWith(".tmp"));
  }

  @Test
  void ofManyRunsTheLatestRowOfEachKeyCounts() {
    Random random = new Random(1);
    Map<Long, String> expected = new TreeMap<>();
    for (int slice = 0; slice < 700; slice++) {
      long id = random.nextInt(300);
      write(FIRST, "a", 0, slice, id);
      expected.put(id, "a " + id + " " + slice);
    }
    destination.finish(Set.of());

    assertThat(rows("first")).containsExactlyElementsOf(expected.values());
  }

  @Test
  void aSecondRunIsTurnedAwayAndLeavesTheFirstAlone() {
    write(FIRST, "a", 0, 5, 1);
    FolderDestination second =
        new FolderDestination(folder.path(), format, false, Clock.systemUTC());

    assertThatThrownBy(() -> second.open(Map.of(FIRST, List.of("a"))))
        .hasMessageContaining("Another run is still loading");
    second.finish(Set.of());

    destination.finish(Set.of());
    assertThat(rows("first")).containsExactly("a 1 5");
  }

  @Test
  void aCommitThatEndsBetweenItsRenamesIsNoEditAndKeepsTheOldState() throws IOException {
    assumeTrue(format.isPartitioned(), "a file in place of a stream's folder stops the commit");
    write(FIRST, "a", 0, 5, 1);
    destination.finish(Set.of());
    open();
    write(FIRST, "a", 0, 6, 1);
    write(FIRST, "a", 40, 6, 1);
    write(SECOND, "a", 0, 6, 1);
    Path obstacle = Files.createFile(folder.path().resolve("second"));

    assertThatThrownBy(() -> checkpointAfter(10)).isInstanceOf(DestinationException.class);
    Files.delete(obstacle);
    destination.finish(Set.of());
    open();
    destination.finish(Set.of());

    assertThat(rows("first")).containsExactly("a 1 6", "a 1 6");
    assertThat(state.bookmark("first", "a").path("spend").asInt()).isEqualTo(5);
    assertThat(state.parents("second")).isEmpty();
    assertThat(folder.fileNames()).noneMatch(name -> name.contains("edited"));
  }
}
