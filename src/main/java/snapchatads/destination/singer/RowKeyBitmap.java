package snapchatads.destination.singer;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import snapchatads.destination.RowKey;

/**
 * The keys of stats rows in a run of buckets, at one bit a row. A bucket is a day or an hour,
 * numbered from 1970. A dimension is a list of values, which is empty in a stream without one.
 */
final class RowKeyBitmap {
  private static final Pattern UUID_TEXT =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  /** 30 years of days for 6,000 dimension values. A damaged state must not fill the heap. */
  private static final int MOST_BYTES_FOR_ENTITY = 8 << 20;

  private final long first;
  private final int width;
  private final List<List<String>> dimensions = new ArrayList<>();
  private final Map<List<String>, Integer> dimensionNumbers = new HashMap<>();

  /** For each entity that has a row: {@code width} bits for each dimension in turn. */
  private final Map<String, BitSet> byEntity = new TreeMap<>();

  /** For the buckets from {@code first} up to, but not including, {@code end}. */
  RowKeyBitmap(long first, long end) {
    this.first = first;
    this.width = Math.toIntExact(end - first);
  }

  /** All rows of these sets. Equal rows give equal bytes, in whatever order they were added. */
  static RowKeyBitmap union(List<RowKeyBitmap> sets) {
    LongSummaryStatistics buckets = new LongSummaryStatistics();
    Map<String, List<String>> inUse = new TreeMap<>();
    for (RowKeyBitmap set : sets) {
      BitSet any = new BitSet();
      set.byEntity.values().forEach(any::or);
      for (int bit : any.stream().toArray()) {
        buckets.accept(set.first + bit % set.width);
        List<String> dimension = set.dimensions.get(bit / set.width);
        inUse.put(String.join("\n", dimension), dimension);
      }
    }
    RowKeyBitmap all =
        inUse.isEmpty()
            ? new RowKeyBitmap(0, 0)
            : new RowKeyBitmap(buckets.getMin(), buckets.getMax() + 1);
    inUse.values().forEach(all::number);
    sets.forEach(all::addAll);
    return all;
  }

  boolean overlaps(RowKeyBitmap other) {
    return first < other.first + other.width && other.first < first + width;
  }

  boolean isEmpty() {
    return byEntity.isEmpty();
  }

  /** Ignores a row outside the set's buckets. */
  void add(RowKey key) {
    if (covers(key.bucket())) {
      byEntity
          .computeIfAbsent(key.id(), unused -> new BitSet())
          .set(bit(number(key.dimension()), key.bucket()));
    }
  }

  /** By entity, then dimension, then bucket. */
  void forEach(Consumer<RowKey> action) {
    byEntity.forEach(
        (id, bits) ->
            bits.stream()
                .forEach(
                    bit ->
                        action.accept(
                            new RowKey(id, dimensions.get(bit / width), first + bit % width))));
  }

  /** Ignores rows outside the set's buckets. */
  void addAll(RowKeyBitmap other) {
    other.byEntity.forEach(
        (id, theirs) -> {
          BitSet bits = translate(other, theirs);
          if (!bits.isEmpty()) {
            byEntity.computeIfAbsent(id, unused -> new BitSet()).or(bits);
          }
        });
  }

  void removeAll(RowKeyBitmap other) {
    byEntity.forEach(
        (id, bits) -> bits.andNot(translate(other, other.byEntity.getOrDefault(id, new BitSet()))));
    byEntity.values().removeIf(BitSet::isEmpty);
  }

  /** Tests only buckets that hold a row. */
  void retain(LongPredicate buckets) {
    BitSet any = new BitSet();
    byEntity.values().forEach(any::or);
    Map<Long, Boolean> verdicts = new HashMap<>();
    BitSet gone = new BitSet();
    any.stream()
        .filter(bit -> !verdicts.computeIfAbsent(first + bit % width, buckets::test))
        .forEach(gone::set);
    byEntity.values().forEach(bits -> bits.andNot(gone));
    byEntity.values().removeIf(BitSet::isEmpty);
  }

  /** One entity's bits in another set, as this set numbers them. */
  private BitSet translate(RowKeyBitmap other, BitSet theirs) {
    BitSet bits = new BitSet();
    int lastTheirs = -1;
    int number = -1;
    for (int bit = theirs.nextSetBit(0); bit >= 0; bit = theirs.nextSetBit(bit + 1)) {
      long bucket = other.first + bit % other.width;
      if (covers(bucket)) {
        if (bit / other.width != lastTheirs) {
          lastTheirs = bit / other.width;
          number = number(other.dimensions.get(lastTheirs));
        }
        bits.set(bit(number, bucket));
      }
    }
    return bits;
  }

  private boolean covers(long bucket) {
    return bucket >= first && bucket < first + width;
  }

  private int number(List<String> dimension) {
    return dimensionNumbers.computeIfAbsent(
        dimension,
        added -> {
          dimensions.add(added);
          return dimensions.size() - 1;
        });
  }

  private int bit(int number, long bucket) {
    return Math.toIntExact((long) number * width + bucket - first);
  }

  /** Users keep these bytes in their state files, and docs/state.md describes them. */
  void writeTo(DataOutputStream out) throws IOException {
    out.writeInt(Math.toIntExact(first));
    out.writeInt(width);
    out.writeInt(dimensions.size());
    for (List<String> dimension : dimensions) {
      out.writeByte(dimension.size());
      for (String value : dimension) {
        out.writeUTF(value);
      }
    }
    out.writeInt(byEntity.size());
    for (String id : byEntity.keySet()) {
      writeId(id, out);
    }
    // Apart from the ids, the bits of entities that deliver alike deflate to almost nothing.
    for (BitSet bits : byEntity.values()) {
      byte[] bytes = bits.toByteArray();
      out.writeInt(bytes.length);
      out.write(bytes);
    }
  }

  static RowKeyBitmap readFrom(DataInputStream in) throws IOException {
    long first = in.readInt();
    RowKeyBitmap set = new RowKeyBitmap(first, first + in.readInt());
    for (int left = in.readInt(); left > 0; left--) {
      List<String> dimension = new ArrayList<>();
      for (int values = in.readByte(); values > 0; values--) {
        dimension.add(in.readUTF());
      }
      set.number(dimension);
    }
    List<String> ids = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      ids.add(in.readBoolean() ? new UUID(in.readLong(), in.readLong()).toString() : in.readUTF());
    }
    for (String id : ids) {
      BitSet bits = BitSet.valueOf(in.readNBytes(Math.min(in.readInt(), MOST_BYTES_FOR_ENTITY)));
      if (bits.isEmpty() || bits.length() > (long) set.dimensions.size() * set.width) {
        throw new IOException("an entity without rows, or a row outside the buckets");
      }
      set.byEntity.put(id, bits);
    }
    return set;
  }

  private static void writeId(String id, DataOutputStream out) throws IOException {
    boolean isUuid = UUID_TEXT.matcher(id).matches();
    out.writeBoolean(isUuid);
    if (isUuid) {
      UUID uuid = UUID.fromString(id);
      out.writeLong(uuid.getMostSignificantBits());
      out.writeLong(uuid.getLeastSignificantBits());
    } else {
      out.writeUTF(id);
    }
  }
}
