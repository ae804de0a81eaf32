package snapchatads.tap.read.table;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.UUID;
import java.util.stream.LongStream;

/**
 * A set of texts in 48 bits each, small enough for a state. Among 100,000, a new text passes for an
 * old one once in three billion times.
 */
final class Fingerprints {
  static final Fingerprints NONE = new Fingerprints(LongStream.empty());

  private static final int BYTES = 6;

  private final long[] sorted;

  Fingerprints(LongStream prints) {
    sorted = prints.sorted().toArray();
  }

  static long of(String text) {
    // The version bits lie in the part that is dropped.
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).getMostSignificantBits()
        >>> Short.SIZE;
  }

  /** Throws IllegalArgumentException for what {@link #text} did not write. */
  static Fingerprints parse(String text) {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(text));
    if (bytes.remaining() % BYTES != 0) {
      throw new IllegalArgumentException("The last fingerprint is cut off.");
    }
    return new Fingerprints(
        LongStream.range(0, bytes.remaining() / BYTES)
            .map(unused -> Integer.toUnsignedLong(bytes.getInt()) << Short.SIZE | bytes.getChar()));
  }

  boolean contains(long print) {
    return Arrays.binarySearch(sorted, print) >= 0;
  }

  Fingerprints with(LongStream more) {
    return new Fingerprints(LongStream.concat(Arrays.stream(sorted), more));
  }

  String text() {
    ByteBuffer bytes = ByteBuffer.allocate(sorted.length * BYTES);
    for (long print : sorted) {
      bytes.putInt((int) (print >>> Short.SIZE)).putChar((char) print);
    }
    return Base64.getEncoder().encodeToString(bytes.array());
  }
}
