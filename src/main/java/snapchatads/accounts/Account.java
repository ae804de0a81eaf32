package snapchatads.accounts;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import snapchatads.support.NameMatcher;

/**
 * An ad account.
 *
 * @param organizationId the organization that lists it
 */
public record Account(
    String id,
    @Nullable String name,
    String organizationId,
    @Nullable String timezone,
    @Nullable String currency,
    @Nullable Instant createdAt) {

  /** The zone in which an account's days begin. The caller makes its own failure of a message. */
  public static <E extends Exception> ZoneId zone(
      @Nullable String timezone, Function<String, E> failure) throws E {
    if (timezone == null || timezone.isEmpty()) {
      throw failure.apply(
          "Snap gives no time zone for the account, so its days are unknown. Check it in Ads"
              + " Manager, or add it to exclude_ad_account_ids.");
    }
    try {
      return ZoneId.of(timezone);
    } catch (DateTimeException e) {
      throw failure.apply(
          "Java does not know the account's time zone, %s. Update Java, or add the account to exclude_ad_account_ids."
              .formatted(timezone));
    }
  }

  public String label() {
    return NameMatcher.label("account", name, id);
  }
}
