package snapchatads.destination.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.StoredLayout;
import snapchatads.destination.TimeSpan;
import snapchatads.destination.file.LabelIndex.CurrentLabels;
import snapchatads.destination.file.LabelIndex.LabelHashes;
import snapchatads.destination.file.RowOrder.KeyedLine;
import snapchatads.destination.file.StreamChanges.ReplacedParents;
import snapchatads.destination.file.format.CsvLine;
import snapchatads.destination.file.format.LineSource;
import snapchatads.destination.file.format.LinesAhead;

/** One pass over an old file and the staged rows, which makes the draft of the new file. */
final class FileMerge {
  private final StreamFiles files;
  private final String part;
  private final StreamChanges changes;
  private final @Nullable LabelIndex labels;
  private final Map<Long, CurrentLabels> renames;
  private final FileVersion before;
  private final int columns;
  private final int parentColumn;
  private final int removedColumn;
  private final String removedAt;

  private @Nullable KeyedLine oldRow;
  private @Nullable KeyedLine newRow;
  private String time = "";
  private ReplacedParents replaced;
  private boolean changed;
  private long rows;

  /** The draft is null if the file stays as it is. */
  record MergedFile(StreamFiles stream, String part, FileVersion version, @Nullable Path draft) {}

  FileMerge(
      StreamFiles files,
      String part,
      StreamChanges changes,
      @Nullable LabelIndex labels,
      Map<Long, CurrentLabels> renames,
      Instant now) {
    this.files = files;
    this.part = part;
    this.changes = changes;
    this.labels = labels;
    this.renames = renames;
    StoredLayout layout = files.layout();
    before = files.version(part);
    columns = layout.columns().size();
    parentColumn = layout.indexOf(layout.parent());
    removedColumn = files.stream().keepsRemoved() ? layout.indexOf(layout.removedAt()) : -1;
    removedAt = CsvLine.cellOf(now);
    replaced = changes.replacedWithin(TimeSpan.ALL);
    changed = before.columns() != columns;
  }

  MergedFile run(WorkFolder work) throws IOException {
    files.requireUntouched(part);
    Path draft = work.newScratchFile();
    Set<LabelHashes> index = new HashSet<>();
    try (SortedRuns staged = new SortedRuns(changes.runs(part), files.order(), work);
        LineSource old = before.rows() == 0 ? () -> null : files.codec().read(files.path(part))) {
      oldRow = nextOld(old);
      newRow = staged.next();
      LineSource merged =
          () -> {
            byte[] line = next(old, staged);
            if (line != null) {
              rows++;
              if (labels != null) {
                index.add(labels.hashes(line));
              }
            }
            return line;
          };
      files.codec().write(draft, new LinesAhead(merged));
    }
    FileVersion version = before;
    if (changed) {
      WorkFolder.flushFile(draft);
      version = FileVersion.of(draft, rows, columns);
    } else {
      Files.delete(draft);
    }
    if (labels != null) {
      WorkFolder.replace(
          files.indexPath(part),
          Files.write(work.newScratchFile(), LabelIndex.encode(index, version)));
    }
    return new MergedFile(files, part, version, changed ? draft : null);
  }

  private byte @Nullable [] next(LineSource old, SortedRuns staged) throws IOException {
    while (oldRow != null && (newRow == null || oldRow.compareTo(newRow) < 0)) {
      byte[] line = revise(oldRow);
      changed |= line != oldRow.line;
      oldRow = nextOld(old);
      if (line != null) {
        return line;
      }
    }
    KeyedLine row = newRow;
    if (row == null) {
      return null;
    }
    if (oldRow != null && oldRow.compareTo(row) == 0) {
      changed |= !Arrays.equals(oldRow.line, row.line);
      oldRow = nextOld(old);
    } else {
      changed = true;
    }
    newRow = staged.next();
    return row.line;
  }

  private @Nullable KeyedLine nextOld(LineSource old) throws IOException {
    byte[] line = old.next();
    return line == null
        ? null
        : files.order().keyed(CsvLine.widen(line, columns - before.columns()));
  }

  /** What becomes of an old row that has not come again: null if it goes. */
  private byte @Nullable [] revise(KeyedLine row) {
    if (files.layout().time() != null && !time.equals(row.time())) {
      time = row.time();
      Instant instant = Instant.parse(time);
      replaced = changes.replacedWithin(new TimeSpan(instant, instant.plusNanos(1)));
    }
    if (!replaced.include(row.line, parentColumn)) {
      return labels == null || renames.isEmpty() ? row.line : labels.relabel(row.line, renames);
    }
    if (removedColumn < 0) {
      return null;
    }
    return CsvLine.cell(row.line, removedColumn).isEmpty()
        ? CsvLine.with(row.line, removedColumn, removedAt)
        : row.line;
  }
}
