package snapchatads.destination.singer;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.RowKey;

/**
 * The keys of rows in a run of buckets, at one bit for each bucket of an entity's dimension values.
 */
final class RowKeyBitmap {
  private static final Pattern UUID_TEXT =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  /** 30 years of days for 6,000 dimension values. A damaged state must not fill the heap. */
  private static final int MOST_BYTES_FOR_ENTITY = 8 << 20;

  /** {@code width} bits for each of the entity's own dimension values in turn. */
  private record EntityBits(List<List<String>> dimensions, BitSet bits) {}

  private final long first;
  private final int width;
  private final Map<String, EntityBits> byEntity = new TreeMap<>();
  private final Map<List<String>, List<String>> sharedDimensions = new HashMap<>();

  // Rows come entity by entity, and their dimension values in the same order each time.
  private String lastId = "";
  private @Nullable EntityBits lastEntity;
  private int lastPlace;

  /** For the buckets from {@code first} up to, but not including, {@code end}. */
  RowKeyBitmap(long first, long end) {
    this.first = first;
    this.width = Math.toIntExact(end - first);
  }

  /** The rows of these sets in the buckets that pass. */
  static RowKeyBitmap union(List<RowKeyBitmap> sets, LongPredicate passes) {
    Set<Long> kept =
        sets.stream()
            .flatMapToLong(RowKeyBitmap::buckets)
            .filter(passes)
            .boxed()
            .collect(Collectors.toSet());
    RowKeyBitmap all =
        kept.isEmpty()
            ? new RowKeyBitmap(0, 0)
            : new RowKeyBitmap(Collections.min(kept), Collections.max(kept) + 1);
    BitSet wanted = new BitSet();
    kept.forEach(bucket -> wanted.set((int) (bucket - all.first)));
    for (RowKeyBitmap set : sets) {
      if (set.overlaps(all)) {
        set.forEach(
            key -> {
              if (all.covers(key.bucket()) && wanted.get((int) (key.bucket() - all.first))) {
                all.add(key);
              }
            });
      }
    }
    return all;
  }

  /** Those that hold a row. */
  LongStream buckets() {
    BitSet any = new BitSet();
    byEntity.values().forEach(entity -> any.or(entity.bits()));
    return any.stream().mapToLong(bit -> first + bit % width).distinct();
  }

  boolean overlaps(RowKeyBitmap other) {
    return first < other.first + other.width && other.first < first + width;
  }

  boolean isEmpty() {
    return byEntity.values().stream().allMatch(entity -> entity.bits().isEmpty());
  }

  /** Ignores a row outside the set's buckets. */
  void add(RowKey key) {
    int bit = find(key, true);
    if (bit >= 0) {
      Objects.requireNonNull(lastEntity).bits().set(bit);
    }
  }

  void remove(RowKey key) {
    int bit = find(key, false);
    if (bit >= 0) {
      Objects.requireNonNull(lastEntity).bits().clear(bit);
    }
  }

  boolean contains(RowKey key) {
    int bit = find(key, false);
    return bit >= 0 && Objects.requireNonNull(lastEntity).bits().get(bit);
  }

  /** The row's bit in {@link #lastEntity}; -1 if it has none. */
  private int find(RowKey key, boolean create) {
    if (!covers(key.bucket())) {
      return -1;
    }
    if (lastEntity == null || !lastId.equals(key.id())) {
      lastId = key.id();
      lastEntity =
          create
              ? byEntity.computeIfAbsent(
                  lastId, unused -> new EntityBits(new ArrayList<>(1), new BitSet()))
              : byEntity.get(lastId);
      lastPlace = 0;
    }
    if (lastEntity == null) {
      return -1;
    }
    List<List<String>> dimensions = lastEntity.dimensions();
    int count = dimensions.size();
    int tried = 0;
    while (tried < count && !dimensions.get((lastPlace + tried) % count).equals(key.dimension())) {
      tried++;
    }
    if (tried == count && !create) {
      return -1;
    }
    if (tried == count) {
      dimensions.add(sharedDimensions.computeIfAbsent(key.dimension(), Function.identity()));
    }
    lastPlace = tried == count ? count : (lastPlace + tried) % count;
    return Math.toIntExact((long) lastPlace * width + key.bucket() - first);
  }

  private boolean covers(long bucket) {
    return bucket >= first && bucket < first + width;
  }

  void forEach(Consumer<RowKey> action) {
    byEntity.forEach(
        (id, entity) -> {
          for (int bit = entity.bits().nextSetBit(0);
              bit >= 0;
              bit = entity.bits().nextSetBit(bit + 1)) {
            action.accept(
                new RowKey(id, entity.dimensions().get(bit / width), first + bit % width));
          }
        });
  }

  /**
   * Users keep these bytes in their state files, and docs/maintaining.md describes them. For a
   * {@link #union}, equal rows give equal bytes, in whatever order they were added.
   */
  void writeTo(DataOutputStream out) throws IOException {
    out.writeInt(Math.toIntExact(first));
    out.writeInt(width);
    out.writeInt(sharedDimensions.size());
    Map<List<String>, Integer> numbers = new HashMap<>();
    for (List<String> dimension :
        sharedDimensions.keySet().stream()
            .sorted(Comparator.comparing(each -> String.join("\n", each)))
            .toList()) {
      numbers.put(dimension, numbers.size());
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
    for (EntityBits entity : byEntity.values()) {
      Map<Integer, Integer> placesByNumber = new TreeMap<>();
      entity
          .dimensions()
          .forEach(each -> placesByNumber.put(numbers.get(each), placesByNumber.size()));
      out.writeInt(placesByNumber.size());
      BitSet sorted = new BitSet();
      int previous = 0;
      int offset = 0;
      for (Map.Entry<Integer, Integer> own : placesByNumber.entrySet()) {
        out.writeInt(own.getKey() - previous);
        previous = own.getKey();
        for (int bit = 0; bit < width; bit++) {
          sorted.set(offset++, entity.bits().get(own.getValue() * width + bit));
        }
      }
      byte[] bytes = sorted.toByteArray();
      out.writeInt(bytes.length);
      out.write(bytes);
    }
  }

  /**
   * @param format in format 1 an entity has no list of its own, and so has every dimension value
   */
  static RowKeyBitmap readFrom(DataInputStream in, int format) throws IOException {
    long first = in.readInt();
    RowKeyBitmap set = new RowKeyBitmap(first, first + in.readInt());
    List<List<String>> all = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      List<String> dimension = new ArrayList<>();
      for (int values = in.readByte(); values > 0; values--) {
        dimension.add(in.readUTF());
      }
      all.add(dimension);
    }
    List<String> ids = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      ids.add(in.readBoolean() ? new UUID(in.readLong(), in.readLong()).toString() : in.readUTF());
    }
    for (String id : ids) {
      List<List<String>> own = format == 1 ? all : new ArrayList<>();
      for (int left = format == 1 ? 0 : Math.min(in.readInt(), all.size()), number = 0;
          left > 0;
          left--) {
        number += in.readInt();
        own.add(all.get(number));
      }
      BitSet bits = BitSet.valueOf(in.readNBytes(Math.min(in.readInt(), MOST_BYTES_FOR_ENTITY)));
      if (bits.isEmpty() || bits.length() > (long) own.size() * set.width) {
        throw new IOException("an entity without rows, or a row outside the buckets");
      }
      set.byEntity.put(id, new EntityBits(own, bits));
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
