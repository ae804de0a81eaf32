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
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.RowKey;

/**
 * The ledger of one stream and parent: the keys of the rows that a target holds with numbers in
 * them, for the days that will be read again. Snap leaves out a row that it has restated to zero;
 * this is how the tap misses it. Between checkpoints it is unpacked only while it is in use.
 */
final class SentRows {
  private static final String KEY = "ledger";
  private static final String KEY_OF_FORMAT_1 = "sent";

  private int format;

  private String packed;
  private String shape = "";
  private @Nullable List<RowKeyBitmap> sets;
  private LongPredicate kept = bucket -> true;
  private RowKeyBitmap formerKeys = new RowKeyBitmap(0, 0);

  SentRows(JsonNode bookmark) throws IOException {
    format = bookmark.has(KEY) ? 2 : 1;
    JsonNode text = bookmark.path(format == 1 ? KEY_OF_FORMAT_1 : KEY);
    if (!text.isTextual() && !text.isMissingNode() && !text.isNull()) {
      throw new IOException("not text");
    }
    packed = text.asText("");

    unpack();
  }

  /** Hands on at least the rows in the buckets of {@code window}. */
  synchronized void forEachNear(String wantedShape, RowKeyBitmap window, Consumer<RowKey> action) {
    sets(wantedShape).stream().filter(window::overlaps).forEach(set -> set.forEach(action));
  }

  synchronized LongStream buckets() {
    return (sets == null ? List.of(unpacked()) : sets)
        .stream().flatMapToLong(RowKeyBitmap::buckets);
  }

  synchronized void record(String newShape, RowKeyBitmap written, RowKeyBitmap zeroed) {
    sets(newShape).stream().filter(zeroed::overlaps).forEach(set -> zeroed.forEach(set::remove));
    sets(newShape).add(written);
  }

  /** Takes out the keys that a neighbouring slice has claimed: targets refuse a key twice. */
  synchronized void claimFormer(RowKeyBitmap keys) {
    formerKeys.forEach(keys::remove);
    formerKeys = RowKeyBitmap.union(List.of(formerKeys, keys), bucket -> true);
  }

  synchronized void keepOnly(LongPredicate buckets) {
    kept = buckets;
    sets(shape);
  }

  /** A copy of the bookmark with the ledger, deflated and in Base64. Equal rows give equal text. */
  synchronized ObjectNode addedTo(ObjectNode bookmark) {
    if (sets != null) {
      packed = pack(RowKeyBitmap.union(sets, kept));
      format = 2;
      sets = null;
    }
    ObjectNode copy = bookmark.deepCopy().without(List.of(KEY, KEY_OF_FORMAT_1));
    return packed.isEmpty() ? copy : copy.put(format == 1 ? KEY_OF_FORMAT_1 : KEY, packed);
  }

  private List<RowKeyBitmap> sets(String wantedShape) {
    if (sets == null || !shape.equals(wantedShape)) {
      sets = new ArrayList<>(shape.equals(wantedShape) ? List.of(unpacked()) : List.of());
      shape = wantedShape;
    }
    return sets;
  }

  /** It has been read once, so this cannot fail. */
  private RowKeyBitmap unpacked() {
    try {
      return unpack();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
      RowKeyBitmap rows = RowKeyBitmap.readFrom(in, format);
      // Reading to the end makes the inflater compare its checksum.
      if (in.read() != -1) {
        throw new IOException("bytes after the last row");
      }
      return rows;
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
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
