package snapchatads.destination.file;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.Slice;
import snapchatads.destination.file.RowOrder.KeyedLine;
import snapchatads.destination.file.format.CsvLine;
import snapchatads.destination.file.format.LineSource;
import snapchatads.row.LineEncoder;

/** The rows of a slice, encoded and sorted on its own thread, in runs for each of their files. */
final class StagedSlice {
  private final StreamFiles files;
  private final WorkFolder work;
  private final UnaryOperator<@Nullable Object[]> toStored;
  private final LineEncoder encoder;
  private final Map<String, List<KeyedLine>> buffered = new HashMap<>();
  private final Map<String, List<Path>> runs = new HashMap<>();
  private long bufferedBytes;
  private long rows;

  StagedSlice(Slice slice, StreamFiles files, WorkFolder work) {
    this.files = files;
    this.work = work;
    this.encoder = CsvLine.encoder(files.layout().columns().size());
    this.toStored = files.layout().rowsOf(slice);
  }

  void add(@Nullable Object[] row, long mostBytesInHeap) throws IOException {
    @Nullable Object[] stored = toStored.apply(row);
    files.codec().fit(stored);
    KeyedLine line = files.order().keyed(encoder.encode(stored).toBytes());
    buffered.computeIfAbsent(files.partOf(line), part -> new ArrayList<>()).add(line);
    rows++;
    bufferedBytes += line.bytesInHeap();
    if (bufferedBytes > mostBytesInHeap) {
      flush();
    }
  }

  void flush() throws IOException {
    for (Map.Entry<String, List<KeyedLine>> part : buffered.entrySet()) {
      part.getValue().sort(null);

      runs.computeIfAbsent(part.getKey(), name -> new ArrayList<>())
          .add(SortedRuns.write(work, files.stream().personal(), linesOf(part.getValue())));
    }
    buffered.clear();
    bufferedBytes = 0;
  }

  private static LineSource linesOf(List<KeyedLine> rows) {
    Iterator<KeyedLine> rest = rows.iterator();
    return () -> rest.hasNext() ? rest.next().line : null;
  }

  Map<String, List<Path>> runsByPart() {
    return runs;
  }

  long rows() {
    return rows;
  }
}
