package snapchatads.destination.singer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import java.util.function.LongPredicate;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The ledger of one stream and parent: the keys of the rows that a target holds with numbers in
 * them, for the days that will be read again. Snap leaves out a row that it has restated to zero;
 * this is how the tap misses it. Between checkpoints it is unpacked only while it is in use.
 */
final class SentRows {
  private static final String KEY = "sent";

  private String packed;
  private String shape = "";
  private @Nullable List<RowKeyBitmap> sets;
  private LongPredicate kept = bucket -> true;

  SentRows(JsonNode bookmark) throws IOException {
    JsonNode text = bookmark.path(KEY);
    if (bookmark.hasNonNull(KEY) && !text.isTextual()) {
      throw new IOException("not text");
    }
    packed = text.asText("");

    unpack();
  }

  synchronized RowKeyBitmap between(String wantedShape, long first, long end) {
    RowKeyBitmap rows = new RowKeyBitmap(first, end);
    sets(wantedShape).stream().filter(set -> set.overlaps(rows)).forEach(rows::addAll);
    return rows;
  }

  synchronized void record(String newShape, RowKeyBitmap written, RowKeyBitmap zeroed) {
    if (!written.isEmpty() || !zeroed.isEmpty()) {
      sets(newShape).stream()
          .filter(set -> !zeroed.isEmpty() && set.overlaps(zeroed))
          .forEach(set -> set.removeAll(zeroed));
      sets(newShape).add(written);
    }
  }

  synchronized void keepOnly(LongPredicate buckets) {
    kept = buckets;
  }

  /** A copy of the bookmark with the ledger, deflated and in Base64. Equal rows give equal text. */
  synchronized ObjectNode addedTo(ObjectNode bookmark) {
    if (sets != null) {
      sets.forEach(set -> set.retain(kept));
      packed = pack(RowKeyBitmap.union(sets));
      sets = null;
    }
    ObjectNode copy = bookmark.deepCopy().without(KEY);
    return packed.isEmpty() ? copy : copy.put(KEY, packed);
  }

  private List<RowKeyBitmap> sets(String wantedShape) {
    if (sets == null || !shape.equals(wantedShape)) {
      try {
        sets = new ArrayList<>(shape.equals(wantedShape) ? List.of(unpack()) : List.of());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      shape = wantedShape;
    }
    return sets;
  }

  private RowKeyBitmap unpack() throws IOException {
    if (packed.isEmpty()) {
      return new RowKeyBitmap(0, 0);
    }
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(
                new InflaterInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(packed)))))) {
      shape = in.readUTF();
      RowKeyBitmap rows = RowKeyBitmap.readFrom(in);
      // Reading to the end makes the inflater compare its checksum.
      if (in.read() != -1) {
        throw new IOException("bytes after the last row");
      }
      return rows;
    } catch (IllegalArgumentException e) {
      throw new IOException(e);
    }
  }

  private String pack(RowKeyBitmap all) {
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
