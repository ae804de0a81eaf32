package snapchatads.tap;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * The keys of the stats rows that a target holds with numbers in them, for the days that will be
 * read again. Snap leaves out a row that it has restated to zero; this is how the tap misses it.
 */
final class Ledger {
  /** A year of hours for 900 dimension values. It keeps a damaged state from filling the heap. */
  private static final int MOST_BYTES_FOR_ENTITY = 1 << 20;

  private final String shape;
  private final List<RowSet> sets = new ArrayList<>();

  /** Keys kept under another {@code shape}, which names granularity and dimension, do not count. */
  Ledger(String shape) {
    this.shape = shape;
  }

  void add(RowSet sent) {
    sets.add(sent);
  }

  /** After a complete read, the target holds numbers in just the rows that it gave. */
  void replaceWith(RowSet sent) {
    forget(sent.first(), sent.end());
    add(sent);
  }

  void forget(long from, long to) {
    sets.forEach(set -> set.remove(from, to));
    sets.removeIf(set -> set.byEntity().isEmpty());
  }

  /** The rows in the same buckets that were sent before, and are not among these. */
  RowSet missingFrom(RowSet now) {
    RowSet missing = new RowSet(now.first(), now.end());
    for (RowSet set : sets) {
      if (set.first() < now.end() && now.first() < set.end()) {
        set.forEach(
            (id, dimension, bucket) -> {
              if (!now.contains(id, dimension, bucket)) {
                missing.add(id, dimension, bucket);
              }
            });
      }
    }
    return missing;
  }

  /** Deflated and in Base64; empty if there are no rows. Equal rows give equal text. */
  String pack() {
    LongSummaryStatistics buckets = new LongSummaryStatistics();
    sets.forEach(set -> set.forEach((id, dimension, bucket) -> buckets.accept(bucket)));
    if (buckets.getCount() == 0) {
      return "";
    }
    RowSet all = new RowSet(buckets.getMin(), buckets.getMax() + 1);
    sets.stream()
        .flatMap(set -> set.dimensions().stream())
        .sorted(Comparator.comparing(List::toString))
        .forEach(all::number);
    sets.forEach(set -> set.forEach(all::add));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(bytes))) {
      write(all, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private void write(RowSet all, DataOutputStream out) throws IOException {
    out.writeUTF(shape);
    out.writeLong(all.first());
    out.writeLong(all.end());
    out.writeInt(all.dimensions().size());
    for (List<String> dimension : all.dimensions()) {
      out.writeByte(dimension.size());
      for (String value : dimension) {
        out.writeUTF(value);
      }
    }
    out.writeInt(all.byEntity().size());
    for (String id : all.byEntity().keySet()) {
      out.writeUTF(id);
    }
    for (BitSet bits : all.byEntity().values()) {
      byte[] bytes = bits.toByteArray();
      out.writeInt(bytes.length);
      out.write(bytes);
    }
  }

  /** Adds the rows that {@link #pack} gave. */
  void unpack(String packed) throws IOException {
    if (packed.isEmpty()) {
      return;
    }
    try (DataInputStream in =
        new DataInputStream(
            new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(packed))))) {
      if (in.readUTF().equals(shape)) {
        add(read(in));
      }
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IOException(e);
    }
  }

  private static RowSet read(DataInputStream in) throws IOException {
    RowSet set = new RowSet(in.readLong(), in.readLong());
    for (int left = in.readInt(); left > 0; left--) {
      List<String> dimension = new ArrayList<>();
      for (int values = in.readByte(); values > 0; values--) {
        dimension.add(in.readUTF());
      }
      set.number(dimension);
    }
    List<String> ids = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      ids.add(in.readUTF());
    }
    for (String id : ids) {
      BitSet bits = BitSet.valueOf(in.readNBytes(Math.min(in.readInt(), MOST_BYTES_FOR_ENTITY)));
      if (bits.length() > set.dimensions().size() * (set.end() - set.first())) {
        throw new IOException("a row outside the buckets");
      }
      set.byEntity().put(id, bits);
    }
    // Reading to the end makes the inflater compare its checksum.
    if (in.read() != -1) {
      throw new IOException("bytes after the last row");
    }
    return set;
  }
}
