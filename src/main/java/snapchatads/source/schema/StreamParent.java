package snapchatads.source.schema;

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
    ORGANIZATION,
    AD_ACCOUNT,
    NONE
  }

  /** Stands in for the parent of a table that has none. */
  public static final StreamParent NONE =
      new StreamParent(ParentKind.NONE, "all", "", "", "", "", null, false);

  public ZoneId zone() {
    try {
      return ZoneId.of(timezone);
    } catch (DateTimeException e) {
      throw new SourceException(
          "its time zone \"%s\" is unknown. A newer Java may know it.".formatted(timezone));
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
