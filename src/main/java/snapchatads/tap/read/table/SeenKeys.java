package snapchatads.tap.read.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.UUID;

/** A set of keys, as 122-bit hashes. When it grows large it moves to a mapped temporary file. */
final class SeenKeys {
  private static final int SLOT_BYTES = 2 * Long.BYTES;
  private static final int MOST_SLOTS_ON_HEAP = 1 << 18;

  /** The largest power of two that one mapping holds. */
  private static final int MOST_SLOTS = 1 << 26;

  private LongBuffer table = LongBuffer.allocate(2 * 1024);
  private int size;

  /** False if it has been added before. */
  boolean add(String key) throws IOException {
    if (size > table.capacity() / 2 / 4 * 3) {
      grow();
    }
    // The version bits keep the high half from being 0, which marks an empty slot.
    UUID hash = UUID.nameUUIDFromBytes(key.getBytes(UTF_8));
    size++;
    return insert(table, hash.getMostSignificantBits(), hash.getLeastSignificantBits());
  }

  private static boolean insert(LongBuffer into, long high, long low) {
    int mask = into.capacity() - 2;
    int at = (int) low & mask;
    for (; into.get(at) != 0; at = (at + 2) & mask) {
      if (into.get(at) == high && into.get(at + 1) == low) {
        return false;
      }
    }
    into.put(at, high).put(at + 1, low);
    return true;
  }

  private void grow() throws IOException {
    LongBuffer larger = allocate(table.capacity());
    for (int at = 0; at < table.capacity(); at += 2) {
      if (table.get(at) != 0) {
        insert(larger, table.get(at), table.get(at + 1));
      }
    }
    table = larger;
  }

  private static LongBuffer allocate(int slots) throws IOException {
    if (slots <= MOST_SLOTS_ON_HEAP) {
      return LongBuffer.allocate(2 * slots);
    }
    if (slots > MOST_SLOTS) {
      throw new IOException("the table is past the limit of 50 million rows");
    }
    // The mapping outlives the file's name, so nothing is left behind however the run ends.
    try (FileChannel file =
        FileChannel.open(Files.createTempFile("keys", null), READ, WRITE, DELETE_ON_CLOSE)) {
      return file.map(FileChannel.MapMode.READ_WRITE, 0, (long) slots * SLOT_BYTES).asLongBuffer();
    }
  }
}
