package snapchatads.api.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;

/** A page of a list and those before it, to stop a list that loops or never ends. */
record PageLoopGuard(long addressHash, int number, @Nullable PageLoopGuard previous) {
  private static final int MOST_PAGES = 10_000;

  static PageLoopGuard of(String address, @Nullable PageLoopGuard previous) throws FailedAttempt {
    int read = previous == null ? 0 : previous.number;
    if (read >= MOST_PAGES) {
      throw FailureClassifier.tooManyPages(MOST_PAGES);
    }
    long hash = UUID.nameUUIDFromBytes(address.getBytes(UTF_8)).getLeastSignificantBits();
    for (PageLoopGuard page = previous; page != null; page = page.previous) {
      if (page.addressHash == hash) {
        throw FailureClassifier.badLink("loops from page " + read + " back to page " + page.number);
      }
    }
    return new PageLoopGuard(hash, read + 1, previous);
  }
}
