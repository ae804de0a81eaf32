package snapchatads.destination.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.stream.Stream;
import snapchatads.destination.StoredLayout;
import snapchatads.destination.file.format.CsvLine;

/**
 * The order of the rows in a file: by time, then by the rest of the key. Merging relies on it, so
 * it is part of the folder's format.
 */
final class RowOrder {
  private final int[] columns;
  private final boolean[] numeric;
  private final int cellsNeeded;

  /** Rows with equal keys compare as equal. */
  static final class KeyedLine implements Comparable<KeyedLine> {
    private final byte[] key;
    final byte[] line;

    private KeyedLine(byte[] key, byte[] line) {
      this.key = key;
      this.line = line;
    }

    /** Of a series, as ISO text. */
    String time() {
      int end = 0;
      while (key[end] != ',') {
        end++;
      }
      return new String(key, 0, end, ISO_8859_1);
    }

    int bytesInHeap() {
      return 64 + key.length + line.length;
    }

    @Override
    public int compareTo(KeyedLine other) {
      return Arrays.compareUnsigned(key, other.key);
    }
  }

  RowOrder(StoredLayout layout) {
    columns =
        Stream.concat(Stream.ofNullable(layout.time()), layout.keys().stream())
            .distinct()
            .mapToInt(layout::indexOf)
            .toArray();
    numeric = new boolean[columns.length];
    for (int i = 0; i < columns.length; i++) {
      numeric[i] = layout.columns().get(columns[i]).type().isNumber();
    }
    cellsNeeded = Arrays.stream(columns).max().orElse(-1) + 1;
  }

  /** The key is the cells, each with its comma. A number's length in front puts 9 before 10. */
  KeyedLine keyed(byte[] line) {
    int[] starts = CsvLine.starts(line, cellsNeeded);
    int size = 0;
    for (int i = 0; i < columns.length; i++) {
      size += starts[columns[i] + 1] - starts[columns[i]] + (numeric[i] ? 1 : 0);
    }
    byte[] key = new byte[size];
    for (int i = 0, at = 0; i < columns.length; i++) {
      int length = starts[columns[i] + 1] - starts[columns[i]] - 1;
      if (numeric[i]) {
        key[at++] = (byte) Math.min(length, Byte.MAX_VALUE);
      }
      System.arraycopy(line, starts[columns[i]], key, at, length);
      at += length;
      key[at++] = ',';
    }
    return new KeyedLine(key, line);
  }
}
