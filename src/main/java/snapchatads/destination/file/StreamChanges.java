package snapchatads.destination.file;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import snapchatads.destination.Slice;
import snapchatads.destination.TimeSpan;
import snapchatads.destination.file.format.CsvLine;

/** What the slices that have finished since the last commit do to a stream's files. */
final class StreamChanges {
  private static final String ANY_PARENT = CsvLine.cellOf(Slice.NO_PARENT);

  private final Map<String, List<Path>> runsByPart = new HashMap<>();
  private final Map<String, List<TimeSpan>> spansByParentCell = new HashMap<>();
  private long rows;

  void add(String parentId, StagedSlice slice, List<TimeSpan> replaced) {
    slice
        .runsByPart()
        .forEach(
            (part, runs) ->
                runsByPart.computeIfAbsent(part, name -> new ArrayList<>()).addAll(runs));
    spansByParentCell
        .computeIfAbsent(CsvLine.cellOf(parentId), cell -> new ArrayList<>())
        .addAll(replaced);
    rows += slice.rows();
  }

  boolean isEmpty() {
    return spansByParentCell.isEmpty();
  }

  long rows() {
    return rows;
  }

  Set<String> partsWithRows() {
    return runsByPart.keySet();
  }

  /** Earliest first. */
  List<Path> runs(String part) {
    return runsByPart.getOrDefault(part, List.of());
  }

  /** The parents, as cells, whose old rows go anywhere within this time. */
  ReplacedParents replacedWithin(TimeSpan time) {
    List<String> cells = new ArrayList<>();
    spansByParentCell.forEach(
        (cell, spans) -> {
          for (TimeSpan span : spans) {
            if (span.from().isBefore(time.to()) && time.from().isBefore(span.to())) {
              cells.add(cell);
              break;
            }
          }
        });
    return new ReplacedParents(Set.copyOf(cells));
  }

  record ReplacedParents(Set<String> cells) {
    boolean isEmpty() {
      return cells.isEmpty();
    }

    boolean include(byte[] line, int parentColumn) {
      return !cells.isEmpty()
          && (parentColumn < 0
              || cells.contains(ANY_PARENT)
              || cells.contains(CsvLine.cell(line, parentColumn)));
    }
  }
}
