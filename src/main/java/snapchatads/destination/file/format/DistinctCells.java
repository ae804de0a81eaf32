package snapchatads.destination.file.format;

import java.util.Arrays;
import snapchatads.row.CsvCell;

/**
 * Numbers the distinct cells of a column by their text, so that each is parsed only once. A map
 * would need an object for every cell, which would cost more than all the rest of a file.
 */
final class DistinctCells {
  private byte[] text = new byte[64];

  /** Cell number n, counted from 1, lies between the ends n - 1 and n. */
  private int[] ends = new int[16];

  private char[] numbersByHash = new char[2 * ends.length];
  private int count;

  /** From 1 up, for at most {@link Character#MAX_VALUE} distinct cells. */
  char numberOf(byte[] line, int start, int end) {
    int slot = slotOf(line, start, end);
    if (numbersByHash[slot] != 0) {
      return numbersByHash[slot];
    }
    int used = ends[count];
    if (text.length - used < end - start) {
      text = Arrays.copyOf(text, used + used / 2 + end - start);
    }
    System.arraycopy(line, start, text, used, end - start);
    ends[++count] = used + end - start;
    numbersByHash[slot] = (char) count;
    if (count + 1 == ends.length) {
      ends = Arrays.copyOf(ends, 2 * ends.length);
      numbersByHash = new char[2 * ends.length];
      for (int number = 1; number <= count; number++) {
        numbersByHash[slotOf(text, ends[number - 1], ends[number])] = (char) number;
      }
    }
    return (char) count;
  }

  /** The slot that holds this cell's number, or else the free one that is to. */
  private int slotOf(byte[] line, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = hash * 31 + line[i];
    }
    int mask = numbersByHash.length - 1;
    int slot = (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
    while (numbersByHash[slot] != 0 && !holds(numbersByHash[slot], line, start, end)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean holds(int number, byte[] line, int start, int end) {
    int from = ends[number - 1];
    // Most cells are one digit.
    return end - start == 1
        ? ends[number] - from == 1 && text[from] == line[start]
        : Arrays.equals(text, from, ends[number], line, start, end);
  }

  int count() {
    return count;
  }

  String text(int number) {
    return CsvCell.text(text, ends[number - 1], ends[number]);
  }

  long bytesInHeap() {
    return text.length + 8L * ends.length;
  }
}
