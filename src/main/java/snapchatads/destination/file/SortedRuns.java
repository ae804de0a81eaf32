package snapchatads.destination.file;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.file.RowOrder.KeyedLine;
import snapchatads.destination.file.format.LineSource;

/** Scratch files of sorted lines, read as one, and deleted once read. */
final class SortedRuns implements AutoCloseable {
  private static final int MOST_OPEN_FILES = 200;
  private static final int BUFFER_BYTES = 16 * 1024;
  private static final int WRITE_BUFFER_BYTES = 128 * 1024;
  private static final int END = -1;

  private final RowOrder order;
  private final List<LineSource> sources = new ArrayList<>();
  private final PriorityQueue<RunHead> heads = new PriorityQueue<>();

  private record RunHead(KeyedLine row, int run) implements Comparable<RunHead> {
    @Override
    public int compareTo(RunHead other) {
      int byKey = row.compareTo(other.row);
      return byKey != 0 ? byKey : Integer.compare(other.run, run);
    }
  }

  /** Of the lines with one key, only that of the last run counts. */
  SortedRuns(List<Path> runs, RowOrder order, WorkFolder work) throws IOException {
    this.order = order;
    List<Path> left = new ArrayList<>(runs);
    for (int at = 0; left.size() > MOST_OPEN_FILES; at = (at + 1) % (left.size() - 1)) {
      int count = Math.min(MOST_OPEN_FILES, left.size() - MOST_OPEN_FILES + 1);
      List<Path> group = left.subList(at, Math.min(at + count, left.size()));
      boolean sealed = isSealed(group.get(0));
      try (SortedRuns some = new SortedRuns(group, order, work)) {
        group.clear();
        group.add(write(work, sealed, some::nextLine));
      }
    }
    for (Path run : left) {
      sources.add(read(run));
      advance(sources.size() - 1);
    }
  }

  private static boolean isSealed(Path run) {
    return run.toString().endsWith(SealedFiles.SUFFIX);
  }

  static Path write(WorkFolder work, boolean sealed, LineSource lines) throws IOException {
    Path run = Path.of(work.newScratchFile() + (sealed ? SealedFiles.SUFFIX : ""));
    OutputStream file = sealed ? SealedFiles.write(run) : Files.newOutputStream(run);
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(file, WRITE_BUFFER_BYTES))) {
      for (byte[] line = lines.next(); line != null; line = lines.next()) {
        out.writeInt(line.length);
        out.write(line);
      }
      out.writeInt(END);
    }
    return run;
  }

  static LineSource read(Path run) throws IOException {
    InputStream file = isSealed(run) ? SealedFiles.read(run) : Files.newInputStream(run);
    DataInputStream in = new DataInputStream(new BufferedInputStream(file, BUFFER_BYTES));
    return new LineSource() {
      @Override
      public byte @Nullable [] next() throws IOException {
        int length = in.readInt();
        if (length == END) {
          return null;
        }
        byte[] line = new byte[length];
        in.readFully(line);
        return line;
      }

      @Override
      public void close() throws IOException {
        in.close();
        Files.deleteIfExists(run);
      }
    };
  }

  @Nullable KeyedLine next() throws IOException {
    RunHead first = heads.poll();
    if (first == null) {
      return null;
    }
    advance(first.run);
    while (!heads.isEmpty() && heads.element().row.compareTo(first.row) == 0) {
      advance(heads.remove().run);
    }
    return first.row;
  }

  private byte @Nullable [] nextLine() throws IOException {
    KeyedLine row = next();
    return row == null ? null : row.line;
  }

  private void advance(int run) throws IOException {
    byte[] line = sources.get(run).next();
    if (line != null) {
      heads.add(new RunHead(order.keyed(line), run));
    }
  }

  @Override
  public void close() throws IOException {
    for (LineSource source : sources) {
      source.close();
    }
  }
}
