package snapchatads.destination.file;

import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.Destination;
import snapchatads.destination.DestinationException;
import snapchatads.destination.Labels;
import snapchatads.destination.Slice;
import snapchatads.destination.SliceWriter;
import snapchatads.destination.StreamSchema;
import snapchatads.destination.TimeSpan;
import snapchatads.destination.file.format.FileFormat;
import snapchatads.row.ViewDefinition;
import snapchatads.singer.State;
import snapchatads.support.FileErrors;

/** A folder with the files of each stream, and the state that their rows cover. */
public final class FolderDestination implements Destination {
  private static final long HEAP_FOR_ALL_SLICES = 32 << 20;
  private static final int FEWEST_SHARES_OF_HEAP = 4;
  private static final Duration SHORTEST_PAUSE = Duration.ofMinutes(1);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);
  private static final int PAUSE_PER_COMMIT_TIME = 10;
  private static final int ROWS_WORTH_A_COMMIT = 5_000;

  private final Path folder;
  private final @Nullable FileFormat format;
  private final boolean demo;
  private final Clock clock;
  private final Map<String, StreamLoad> streamsByName = new LinkedHashMap<>();
  private final Set<StagedSlice> slicesWithRows = ConcurrentHashMap.newKeySet();
  private final List<String> warnings = new ArrayList<>();
  private List<ViewDefinition> views = List.of();
  private @Nullable WorkFolder work;
  private @Nullable OpenFolder open;
  private Instant lastCommit;
  private Duration lastCommitTime = Duration.ZERO;

  /**
   * @param savedState claims no row that the files lack; null until the run is planned
   */
  private record OpenFolder(FolderManifest manifest, State state, @Nullable JsonNode savedState) {}

  private interface FileWork {
    void run() throws IOException;
  }

  /** Without a format, a folder keeps its own, and a new one gets CSV. */
  public FolderDestination(Path folder, @Nullable FileFormat format, boolean demo, Clock clock) {
    this.demo = demo;
    this.folder = folder;
    this.format = format;
    this.clock = clock;
    this.lastCommit = clock.instant();
  }

  @Override
  public State tryOut(Map<StreamSchema, List<String>> parentIdsByStream) {
    attempt(
        () -> {
          Path nearest = folder.toAbsolutePath();
          while (!Files.exists(nearest)) {
            nearest = requireNonNull(nearest.getParent());
          }
          Files.delete(Files.createTempFile(nearest, ".trial", null));
          open = inspect(parentIdsByStream);
        });
    return requireNonNull(open).state;
  }

  @Override
  public State open(Map<StreamSchema, List<String>> parentIdsByStream) {
    attempt(
        () -> {
          work = new WorkFolder(folder);
          OpenFolder found = inspect(parentIdsByStream);
          for (StreamLoad load : streamsByName.values()) {
            load.files().setAsideEditedFiles(clock.instant(), warnings);
            load.files().warnOfStrangers(warnings);
          }
          open = found;
        });
    return requireNonNull(open).state;
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }

  private OpenFolder inspect(Map<StreamSchema, List<String>> parentIdsByStream) throws IOException {
    FolderManifest manifest = FolderManifest.read(folder, format, demo);
    State state = State.parse(manifest.state());
    List<String> stems = new ArrayList<>(manifest.stems());
    for (Map.Entry<StreamSchema, List<String>> each : parentIdsByStream.entrySet()) {
      StreamSchema stream = each.getKey();
      StreamFiles files = new StreamFiles(folder, manifest, stream, each.getValue(), stems);
      stems.add(files.stem());
      if (!files.isIntact()) {
        state.forget(stream.id());
      }
      streamsByName.put(stream.name(), new StreamLoad(files));
    }
    return new OpenFolder(manifest, state, null);
  }

  @Override
  public void offerViews(List<ViewDefinition> offered) {
    views = offered;
  }

  @Override
  public void prepare(StreamSchema stream) {
    if (open != null && open.savedState == null) {
      // The plan marks the days of former settings, which must be saved before a file changes.
      open = new OpenFolder(open.manifest, open.state, open.state.toJson());
    }
  }

  @Override
  public SliceWriter begin(Slice slice) {
    StreamLoad load = load(slice.stream());
    StagedSlice staged = new StagedSlice(slice, load.files(), requireNonNull(work));
    return new SliceWriter() {
      @Override
      public void write(@Nullable Object[] row) {
        // Most open slices are still waiting for their source, and need no share.
        if (staged.rows() == 0) {
          slicesWithRows.add(staged);
        }
        int shares = Math.max(FEWEST_SHARES_OF_HEAP, slicesWithRows.size());
        attempt(() -> staged.add(row, HEAP_FOR_ALL_SLICES / shares));
      }

      @Override
      public void finish(List<TimeSpan> replaced) {
        attempt(staged::flush);
        load.add(slice.parentId(), staged, replaced);
      }

      @Override
      public void close() {
        slicesWithRows.remove(staged);
      }
    };
  }

  @Override
  public void relabel(StreamSchema stream, String parentId, Labels labels) {
    attempt(() -> load(stream).relabel(parentId, labels, requireNonNull(work)));
  }

  /** Writes a large stream's files while the run waits for its source. The state follows later. */
  @Override
  public void ended(StreamSchema stream) {
    StreamLoad load = load(stream);
    if (open != null && load.newRows() >= ROWS_WORTH_A_COMMIT) {
      JsonNode saved = requireNonNull(open.savedState);
      attempt(() -> commit(List.of(load), Set.of(), saved));
    }
  }

  /**
   * A commit copies the old rows of the files that it touches. So it waits until there are as many
   * new ones, or until it takes no more than a tenth of a long run.
   */
  @Override
  public void checkpoint() {
    Instant start = clock.instant();
    Duration waited =
        Duration.between(lastCommit, start)
            .minus(lastCommitTime.multipliedBy(PAUSE_PER_COMMIT_TIME));
    long gain = streamsByName.values().stream().mapToLong(StreamLoad::rowsGainedByCommit).sum();
    if (waited.compareTo(gain > 0 ? SHORTEST_PAUSE : LONGEST_PAUSE) >= 0) {
      attempt(() -> commitAll(Set.of()));
      lastCommit = clock.instant();
      lastCommitTime = Duration.between(start, lastCommit);
    }
  }

  @Override
  public void finish(Set<StreamSchema> whole) {
    attempt(
        () -> {
          try (WorkFolder held = work) {
            commitAll(whole);
            if (open != null && open.manifest.format() == FileFormat.PARQUET) {
              new ViewsScript(folder, views).write(open.manifest, requireNonNull(held));
            }
          }
        });
  }

  private void commitAll(Set<StreamSchema> whole) throws IOException {
    // A run that was refused while it was planned changes nothing.
    if (open != null && open.savedState != null) {
      // The state is taken before the slices, since more of those finish meanwhile.
      commit(streamsByName.values(), whole, open.state.toJson());
    }
  }

  private void commit(Collection<StreamLoad> loads, Set<StreamSchema> whole, JsonNode newState)
      throws IOException {
    OpenFolder before = requireNonNull(open);
    // A commit that fails has taken rows with it, so no later one may save the state.
    open = null;
    Instant now = clock.instant().truncatedTo(SECONDS);
    List<StreamFiles> streams = new ArrayList<>();
    List<FileMerge> merges = new ArrayList<>();
    for (StreamLoad load : loads) {
      streams.add(load.files());
      merges.addAll(load.takeMerges(whole.contains(load.files().stream()), now));
    }
    new FolderCommit(folder, before.manifest, requireNonNull(work))
        .run(streams, merges, requireNonNull(before.savedState), newState);
    open = new OpenFolder(before.manifest, before.state, newState);
  }

  private StreamLoad load(StreamSchema stream) {
    return requireNonNull(streamsByName.get(stream.name()));
  }

  private void attempt(FileWork task) {
    try {
      task.run();
    } catch (IOException e) {
      throw new DestinationException(
          "Cannot load into %s: %s. Its files are whole, and a run completes them once that is mended."
              .formatted(folder, FileErrors.reason(e)),
          e);
    } catch (InvalidPathException e) {
      throw new DestinationException(
          "A stream's name cannot be a file's name in this locale. Set LC_ALL=C.UTF-8.", e);
    }
  }
}
