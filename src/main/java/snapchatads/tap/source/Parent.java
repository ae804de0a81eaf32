package snapchatads.tap.source;

import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What a stream is read under, and keeps a bookmark for.
 *
 * @param named whether the settings ask for it by its id
 */
public record Parent(
    Kind kind,
    String id,
    String name,
    String organizationId,
    String timezone,
    String currency,
    @Nullable Instant createdAt,
    boolean named) {

  public enum Kind {
    NONE,
    ORGANIZATION,
    AD_ACCOUNT
  }

  /** Stands in for the parent of a table that has none. */
  public static final Parent NONE = new Parent(Kind.NONE, "all", "", "", "", "", null, false);

  public ZoneId zone() throws SQLException {
    try {
      return ZoneId.of(timezone);
    } catch (DateTimeException e) {
      throw new SQLException(
          "Cannot read stats for %s: its time zone \"%s\" is unknown. A newer Java may know it."
              .formatted(this, timezone),
          e);
    }
  }

  @Override
  public String toString() {
    return (kind == Kind.ORGANIZATION ? "organization " : "account ") + name + " (" + id + ")";
  }
}
