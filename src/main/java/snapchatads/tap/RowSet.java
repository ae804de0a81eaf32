package snapchatads.tap;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The keys of stats rows in a run of buckets, at one bit a row. A bucket is a day or an hour,
 * numbered from 1970.
 */
final class RowSet {
  /** Takes the key of one row. */
  interface Keys {
    void take(String id, List<String> dimension, long bucket);
  }

  private final long first;
  private final int width;
  private final List<List<String>> dimensions = new ArrayList<>();
  private final Map<List<String>, Integer> dimensionNumbers = new HashMap<>();
  private final Map<String, BitSet> byEntity = new TreeMap<>();

  /** For the buckets from {@code first} up to, but not including, {@code end}. */
  RowSet(long first, long end) {
    this.first = first;
    this.width = Math.toIntExact(end - first);
  }

  long first() {
    return first;
  }

  long end() {
    return first + width;
  }

  List<List<String>> dimensions() {
    return dimensions;
  }

  /** For each entity, a run of bits for each dimension value in turn. */
  Map<String, BitSet> byEntity() {
    return byEntity;
  }

  int number(List<String> dimension) {
    return dimensionNumbers.computeIfAbsent(
        dimension,
        added -> {
          dimensions.add(added);
          return dimensions.size() - 1;
        });
  }

  /** Ignores a row outside the set's buckets. */
  void add(String id, List<String> dimension, long bucket) {
    if (bucket >= first && bucket < end()) {
      byEntity.computeIfAbsent(id, unused -> new BitSet()).set(bit(number(dimension), bucket));
    }
  }

  boolean contains(String id, List<String> dimension, long bucket) {
    BitSet bits = byEntity.get(id);
    Integer number = dimensionNumbers.get(dimension);
    return bits != null
        && number != null
        && bucket >= first
        && bucket < end()
        && bits.get(bit(number, bucket));
  }

  void forEach(Keys keys) {
    byEntity.forEach(
        (id, bits) ->
            bits.stream()
                .forEach(bit -> keys.take(id, dimensions.get(bit / width), first + bit % width)));
  }

  /** Removes the rows of the buckets from {@code from} up to, but not including, {@code to}. */
  void remove(long from, long to) {
    long low = Math.max(from, first);
    long high = Math.min(to, end());
    if (low < high) {
      for (BitSet bits : byEntity.values()) {
        for (int number = 0; number < dimensions.size(); number++) {
          bits.clear(bit(number, low), bit(number, high));
        }
      }
      byEntity.values().removeIf(BitSet::isEmpty);
    }
  }

  private int bit(int number, long bucket) {
    return Math.toIntExact((long) number * width + bucket - first);
  }
}
