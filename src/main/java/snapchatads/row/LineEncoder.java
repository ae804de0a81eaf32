package snapchatads.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes a line of bytes of one row after another, on one thread. Neighbouring rows share most of
 * their ids, names and zeros, so only the cells that differ from the last row's are encoded.
 */
public final class LineEncoder {
  private static final int LONGEST_LONG = 20;

  /** The bytes of any value but a Long, whose digits are the same in all formats. */
  public interface CellText {
    byte[] of(int column, @Nullable Object value);
  }

  private final byte[][] frame;
  private final CellText cells;
  private final @Nullable Object[] lastRow;

  /** Where each cell of the line ends. */
  private final int[] ends;

  private byte[] line = {};
  private byte[] lastLine = {};
  private int length;

  /**
   * @param frame what stands before each cell, and then what ends the line
   */
  public LineEncoder(List<String> frame, CellText cells) {
    this.frame = frame.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    this.cells = cells;
    lastRow = new Object[frame.size() - 1];
    Arrays.fill(lastRow, new Object());
    ends = new int[lastRow.length];
  }

  public static LineEncoder separated(int columns, String separator, String end, CellText cells) {
    List<String> frame = new ArrayList<>(Collections.nCopies(columns, separator));
    frame.set(0, "");
    frame.add(end);
    return new LineEncoder(frame, cells);
  }

  /** Makes this row's line the current one. Values beyond the columns are ignored. */
  public LineEncoder encode(@Nullable Object[] row) {
    byte[] spare = lastLine;
    lastLine = line;
    line = spare;
    length = 0;
    // The last line's bytes from here to there are the same, and not copied yet.
    int sameFrom = 0;
    int sameTo = 0;
    for (int i = 0; i < ends.length; i++) {
      Object value = row[i];
      int lastEnd = ends[i];
      if (Objects.equals(value, lastRow[i])) {
        ends[i] = length + lastEnd - sameFrom;
      } else {
        append(lastLine, sameFrom, sameTo - sameFrom);
        appendCell(i, value);
        sameFrom = lastEnd;
      }
      sameTo = lastEnd;
    }
    append(lastLine, sameFrom, sameTo - sameFrom);
    append(frame[ends.length], 0, frame[ends.length].length);
    return this;
  }

  private void appendCell(int column, @Nullable Object value) {
    append(frame[column], 0, frame[column].length);
    if (value instanceof Long whole) {
      length = NumberOutput.outputLong(whole, line, length);
    } else {
      byte[] text = cells.of(column, value);
      append(text, 0, text.length);
    }
    lastRow[column] = value;
    ends[column] = length;
  }

  /** Leaves room for a Long. */
  private void append(byte[] bytes, int from, int count) {
    if (line.length - length - LONGEST_LONG < count) {
      line = Arrays.copyOf(line, 2 * (length + count + LONGEST_LONG));
    }
    if (count == 1) {
      line[length] = bytes[from];
    } else if (count > 0) {
      System.arraycopy(bytes, from, line, length, count);
    }
    length += count;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(line, length);
  }

  public void appendTo(ByteArrayOutputStream batch) {
    batch.write(line, 0, length);
  }
}
