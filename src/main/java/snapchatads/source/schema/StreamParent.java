package snapchatads.source.schema;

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
public record StreamParent(
    ParentKind kind,
    String id,
    String name,
    String organizationId,
    String timezone,
    String currency,
    @Nullable Instant createdAt,
    boolean named) {

  public enum ParentKind {
    NONE,
    ORGANIZATION,
    AD_ACCOUNT
  }

  /** Stands in for the parent of a table that has none. */
  public static final StreamParent NONE =
      new StreamParent(ParentKind.NONE, "all", "", "", "", "", null, false);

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
    return (kind == ParentKind.ORGANIZATION ? "organization " : "account ")
        + name
        + " ("
        + id
        + ")";
  }
}
