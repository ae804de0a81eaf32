package snapchatads.tap.read.stats;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * The keys of the stats rows that a target holds with numbers in them, for the days that will be
 * read again. Snap leaves out a row that it has restated to zero; this is how the tap misses it.
 */
final class SentRows {
  private final String shape;
  private final List<RowKeyBitmap> sets = new ArrayList<>();

  /**
   * @param shape names the granularity and dimension; keys packed under another do not count
   * @param packed what {@link #pack} gave
   * @throws IOException if that is damaged
   */
  SentRows(String shape, String packed) throws IOException {
    this.shape = shape;
    if (packed.isEmpty()) {
      return;
    }
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(
                new InflaterInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(packed)))))) {
      boolean counts = in.readUTF().equals(shape);
      RowKeyBitmap rows = RowKeyBitmap.readFrom(in);
      // Reading to the end makes the inflater compare its checksum.
      if (in.read() != -1) {
        throw new IOException("bytes after the last row");
      }
      if (counts) {
        sets.add(rows);
      }
    } catch (IllegalArgumentException e) {
      throw new IOException(e);
    }
  }

  void add(RowKeyBitmap sent) {
    sets.add(sent);
  }

  /** After a complete read, the target holds numbers in just the rows that it gave. */
  void replaceWith(RowKeyBitmap sent) {
    forget(sent.first(), sent.end());
    add(sent);
  }

  void forgetBefore(long bucket) {
    forget(Long.MIN_VALUE, bucket);
  }

  private void forget(long from, long to) {
    sets.forEach(set -> set.remove(from, to));
    sets.removeIf(RowKeyBitmap::isEmpty);
  }

  /** The rows in the same buckets that were sent before, and are not among these. */
  RowKeyBitmap missingFrom(RowKeyBitmap now) {
    RowKeyBitmap missing = new RowKeyBitmap(now.first(), now.end());
    sets.stream()
        .filter(set -> set.first() < now.end() && now.first() < set.end())
        .forEach(missing::addAll);
    missing.removeAll(now);
    return missing;
  }

  /** Deflated and in Base64; empty if there are no rows. Equal rows give equal text. */
  String pack() {
    RowKeyBitmap all = RowKeyBitmap.union(sets);
    if (all.isEmpty()) {
      return "";
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
      out.writeUTF(shape);
      all.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }
}
