package snapchatads.tables.accounts;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;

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

  /** The zone in which the account's days begin. */
  public ZoneId zone() throws SnapException {
    if (timezone == null) {
      throw new SnapException(
          SnapException.ErrorKind.FAILED,
          "Snap gives no time zone for the account, so its days are unknown. Check it in Ads"
              + " Manager, or add it to exclude_ad_account_ids.");
    }
    try {
      return ZoneId.of(timezone);
    } catch (DateTimeException e) {
      throw new SnapException(
          SnapException.ErrorKind.FAILED,
          "Java does not know the account's time zone, %s. Update Java, or add the account to exclude_ad_account_ids."
              .formatted(timezone));
    }
  }
}
