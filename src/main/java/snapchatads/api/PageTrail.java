package snapchatads.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;

/** The pages of a list so far, to stop one that loops or never ends. */
final class PageTrail {
  static final int MOST_PAGES = 10_000;

  // Shared along the list. With the numbers, reading a page twice does not look like a loop.
  private final Map<Long, Integer> numbersByAddress;
  private final int number;

  private PageTrail(Map<Long, Integer> numbersByAddress, int number) {
    this.numbersByAddress = numbersByAddress;
    this.number = number;
  }

  static PageTrail from(String firstAddress) {
    return new PageTrail(new ConcurrentHashMap<>(Map.of(fingerprint(firstAddress), 1)), 1);
  }

  PageTrail next(String address) throws Fault {
    if (number >= MOST_PAGES) {
      throw Faults.tooManyPages(MOST_PAGES);
    }
    Integer seenAs = numbersByAddress.putIfAbsent(fingerprint(address), number + 1);
    if (seenAs != null && seenAs <= number) {
      throw Faults.badLink("loops from page " + number + " back to page " + seenAs);
    }
    return new PageTrail(numbersByAddress, number + 1);
  }

  private static long fingerprint(String address) {
    CRC32 crc = new CRC32();
    crc.update(address.getBytes(UTF_8));
    return ((long) address.hashCode() << Integer.SIZE) | crc.getValue();
  }
}
