package snapchatads.destination.file;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.Labels;
import snapchatads.destination.TimeSpan;
import snapchatads.destination.file.LabelIndex.CurrentLabels;

/** Gathers what a run brings for a stream, and works out which of its files that touches. */
final class StreamLoad {
  private final StreamFiles files;
  private final List<Path> stagedLabels = new ArrayList<>();
  private @Nullable LabelIndex labels;
  private StreamChanges changes = new StreamChanges();

  StreamLoad(StreamFiles files) {
    this.files = files;
  }

  StreamFiles files() {
    return files;
  }

  synchronized void add(String parentId, StagedSlice slice, List<TimeSpan> replaced) {
    changes.add(parentId, slice, replaced);
  }

  synchronized void relabel(String parentId, Labels current, WorkFolder work) throws IOException {
    if (labels == null) {
      labels = new LabelIndex(files.layout(), current);
    }
    // The rows of this run have these labels already.
    if (!files.parts().isEmpty()) {
      stagedLabels.add(labels.stage(parentId, current, work));
    }
  }

  synchronized long newRows() {
    return changes.rows();
  }

  /** The new rows, less the old ones that a commit would copy. */
  synchronized long rowsGainedByCommit() {
    return changes.rows()
        - changes.partsWithRows().stream().mapToLong(part -> files.version(part).rows()).sum();
  }

  /** Takes all that has been gathered. A stream that was read and has no rows still gets a file. */
  synchronized List<FileMerge> takeMerges(boolean whole, Instant now) throws IOException {
    StreamChanges taken = changes;
    changes = new StreamChanges();
    Map<Long, CurrentLabels> current = labels == null ? Map.of() : labels.load(stagedLabels);
    stagedLabels.clear();
    Set<String> parts = new TreeSet<>(files.parts());
    parts.addAll(taken.partsWithRows());
    if (parts.isEmpty() && (whole || !taken.isEmpty())) {
      parts.add(StreamFiles.ALL);
    }
    List<FileMerge> merges = new ArrayList<>();
    for (String part : parts) {
      FileVersion old = files.version(part);
      Map<Long, CurrentLabels> renames =
          old.rows() == 0 ? Map.of() : LabelIndex.missingFrom(files.indexPath(part), old, current);
      if (old.columns() != files.layout().columns().size()
          || !taken.runs(part).isEmpty()
          || !taken.replacedWithin(StreamFiles.spanOf(part)).isEmpty()
          || !renames.isEmpty()) {
        merges.add(new FileMerge(files, part, taken, labels, renames, now));
      }
    }
    return merges;
  }
}
