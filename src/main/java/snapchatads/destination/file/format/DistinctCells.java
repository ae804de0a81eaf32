package snapchatads.destination.file.format;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import snapchatads.row.CsvCell;

/**
 * Numbers the distinct cells of a column by their text, so that each is parsed only once. A map
 * would need an object for every cell, which would cost more than all the rest of a file.
 */
final class DistinctCells {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private byte[] text = new byte[64];

  /** Cell number n, counted from 1, lies between the ends n - 1 and n. */
  private int[] ends = new int[16];

  private long[] keys = new long[ends.length];
  private char[] numbersByHash = new char[2 * ends.length];
  private int count;

  /** From 1 up, for at most {@link Character#MAX_VALUE} distinct cells. */
  char numberOf(byte[] line, int start, int end) {
    long key = keyOf(line, start, end);
    int slot = firstSlot(key);
    for (char number; (number = numbersByHash[slot]) != 0; slot = nextSlot(slot)) {
      if (keys[number] == key
          && (key >= 0 || Arrays.equals(text, ends[number - 1], ends[number], line, start, end))) {
        return number;
      }
    }
    int used = ends[count];
    if (text.length - used < end - start) {
      text = Arrays.copyOf(text, used + used / 2 + end - start);
    }
    System.arraycopy(line, start, text, used, end - start);
    ends[++count] = used + end - start;
    keys[count] = key;
    numbersByHash[slot] = (char) count;
    if (count + 1 == ends.length) {
      grow();
    }
    return (char) count;
  }

  /** A short cell, as most are, is its own key. That of a longer one is a negative hash. */
  private static long keyOf(byte[] line, int start, int end) {
    long key = 0;
    if (end - start < Long.BYTES) {
      key = (long) end - start;
      for (int i = start; i < end; i++) {
        key = key << Byte.SIZE | (line[i] & 0xff);
      }
      return key;
    }
    for (int i = start; i < end; i += Long.BYTES) {
      key = Long.rotateLeft(key, 29) * MIX + (long) WORDS.get(line, Math.min(i, end - Long.BYTES));
    }
    return key * MIX | Long.MIN_VALUE;
  }

  private int firstSlot(long key) {
    return (int) (((key ^ (key >>> 32)) * MIX) >>> 40) & (numbersByHash.length - 1);
  }

  private int nextSlot(int slot) {
    return (slot + 1) & (numbersByHash.length - 1);
  }

  private void grow() {
    ends = Arrays.copyOf(ends, 2 * ends.length);
    keys = Arrays.copyOf(keys, ends.length);
    numbersByHash = new char[2 * ends.length];
    for (int number = 1; number <= count; number++) {
      int slot = firstSlot(keys[number]);
      while (numbersByHash[slot] != 0) {
        slot = nextSlot(slot);
      }
      numbersByHash[slot] = (char) number;
    }
  }

  int count() {
    return count;
  }

  String text(int number) {
    return CsvCell.text(text, ends[number - 1], ends[number]);
  }

  long bytesInHeap() {
    return text.length + 16L * ends.length;
  }
}
