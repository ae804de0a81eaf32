package snapchatads.destination.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.Labels;
import snapchatads.destination.StoredLayout;
import snapchatads.destination.file.format.CsvLine;
import snapchatads.destination.file.format.LineSource;
import snapchatads.row.LineEncoder;
import snapchatads.row.StreamColumn;

/**
 * Finds the files in which a stream's entities have outdated names, without reading them. Each file
 * has an index with hashes of its entities and their labels. Without one, the file is read.
 */
final class LabelIndex {
  private static final long FNV_OFFSET = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  private final StoredLayout layout;
  private final int[] entityColumns;
  private final int[] labelColumns;
  private final int cellsNeeded;

  record LabelHashes(long entity, long labels) {}

  /** The line is a stored row with nothing but an entity and its labels. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record CurrentLabels(long hash, byte[] line) {}

  LabelIndex(StoredLayout layout, Labels labels) {
    this.layout = layout;
    entityColumns =
        Stream.concat(Stream.of(labels.id().name()), Stream.ofNullable(layout.parent()))
            .mapToInt(layout::indexOf)
            .toArray();
    labelColumns =
        labels.columns().stream().map(StreamColumn::name).mapToInt(layout::indexOf).toArray();
    cellsNeeded =
        IntStream.concat(Arrays.stream(entityColumns), Arrays.stream(labelColumns))
                .max()
                .orElseThrow()
            + 1;
  }

  /** Those of all accounts and streams together might not fit in the heap. */
  Path stage(String parentId, Labels labels, WorkFolder work) throws IOException {
    LineEncoder encoder = CsvLine.encoder(cellsNeeded);
    @Nullable Object[] row = new Object[cellsNeeded];
    Iterator<Map.Entry<String, List<@Nullable String>>> entities =
        labels.valuesById().entrySet().iterator();
    if (layout.parent() != null) {
      row[entityColumns[1]] = parentId;
    }
    return SortedRuns.write(
        work,
        false,
        () -> {
          if (!entities.hasNext()) {
            return null;
          }
          Map.Entry<String, List<@Nullable String>> entity = entities.next();
          row[entityColumns[0]] = entity.getKey();
          for (int i = 0; i < labelColumns.length; i++) {
            row[labelColumns[i]] = entity.getValue().get(i);
          }
          return encoder.encode(row).toBytes();
        });
  }

  /** By entity. */
  Map<Long, CurrentLabels> load(List<Path> staged) throws IOException {
    Map<Long, CurrentLabels> current = new HashMap<>();
    for (Path file : staged) {
      try (LineSource lines = SortedRuns.read(file)) {
        for (byte[] line = lines.next(); line != null; line = lines.next()) {
          LabelHashes hashes = hashes(line);
          current.put(hashes.entity, new CurrentLabels(hashes.labels, line));
        }
      }
    }
    return current;
  }

  /** Those of the current labels that a file lacks, as far as its index tells. */
  static Map<Long, CurrentLabels> missingFrom(
      Path index, FileVersion file, Map<Long, CurrentLabels> current) throws IOException {
    if (current.isEmpty() || !Files.exists(index)) {
      return current;
    }
    LongBuffer hashes = ByteBuffer.wrap(Files.readAllBytes(index)).asLongBuffer();
    if (hashes.limit() % 2 == 0 || hashes.get(hashes.limit() - 1) != file.checksum()) {
      return current;
    }
    Map<Long, CurrentLabels> missing = new HashMap<>();
    for (int i = 0; i < hashes.limit() - 1; i += 2) {
      CurrentLabels labels = current.get(hashes.get(i));
      if (labels != null && labels.hash != hashes.get(i + 1)) {
        missing.put(hashes.get(i), labels);
      }
    }
    return missing;
  }

  /** It ends with the file's checksum, so one that is outdated or cut short is not believed. */
  static byte[] encode(Set<LabelHashes> rows, FileVersion file) {
    ByteBuffer bytes = ByteBuffer.allocate((2 * rows.size() + 1) * Long.BYTES);
    rows.forEach(row -> bytes.putLong(row.entity).putLong(row.labels));
    return bytes.putLong(file.checksum()).array();
  }

  /** The same line, if its labels are not among these or are current. */
  byte[] relabel(byte[] line, Map<Long, CurrentLabels> current) {
    LabelHashes hashes = hashes(line);
    CurrentLabels labels = current.get(hashes.entity);
    byte[] changed = line;
    if (labels != null && labels.hash != hashes.labels) {
      for (int column : labelColumns) {
        changed = CsvLine.with(changed, column, CsvLine.cell(labels.line, column));
      }
    }
    return changed;
  }

  LabelHashes hashes(byte[] line) {
    int[] starts = CsvLine.starts(line, cellsNeeded);
    return new LabelHashes(hash(line, starts, entityColumns), hash(line, starts, labelColumns));
  }

  private static long hash(byte[] line, int[] starts, int[] columns) {
    long hash = FNV_OFFSET;
    for (int column : columns) {
      for (int i = starts[column], end = starts[column + 1] - 1; i < end; i++) {
        hash = (hash ^ (line[i] & 0xff)) * FNV_PRIME;
      }
      hash = (hash ^ ',') * FNV_PRIME;
    }
    return hash;
  }
}
