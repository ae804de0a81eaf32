package snapchatads.api.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;

/** The pages of a list so far, to stop one that loops or never ends. */
final class PageLoopGuard {
  static final int MOST_PAGES = 10_000;

  // Shared along the list. With the numbers, reading a page twice does not look like a loop.
  private final Map<Long, Integer> numbersByAddress;
  private final int number;

  private PageLoopGuard(Map<Long, Integer> numbersByAddress, int number) {
    this.numbersByAddress = numbersByAddress;
    this.number = number;
  }

  static PageLoopGuard from(String firstAddress) {
    return new PageLoopGuard(new ConcurrentHashMap<>(Map.of(fingerprint(firstAddress), 1)), 1);
  }

  PageLoopGuard next(String address) throws FailedAttempt {
    if (number >= MOST_PAGES) {
      throw FailureClassifier.tooManyPages(MOST_PAGES);
    }
    Integer seenAs = numbersByAddress.putIfAbsent(fingerprint(address), number + 1);
    if (seenAs != null && seenAs <= number) {
      throw FailureClassifier.badLink("loops from page " + number + " back to page " + seenAs);
    }
    return new PageLoopGuard(numbersByAddress, number + 1);
  }

  private static long fingerprint(String address) {
    CRC32 crc = new CRC32();
    crc.update(address.getBytes(UTF_8));
    return ((long) address.hashCode() << Integer.SIZE) | crc.getValue();
  }
}
