package snapchatads.source.schema;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import snapchatads.accounts.Account;
import snapchatads.accounts.Organization;
import snapchatads.support.NameMatcher;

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

  public static StreamParent of(Organization organization, boolean named) {
    String id = organization.id();
    String name = requireNonNullElse(organization.name(), "");
    return new StreamParent(ParentKind.ORGANIZATION, id, name, id, "", "", null, named);
  }

  public static StreamParent of(Account account, boolean named) {
    return new StreamParent(
        ParentKind.AD_ACCOUNT,
        account.id(),
        requireNonNullElse(account.name(), ""),
        account.organizationId(),
        requireNonNullElse(account.timezone(), ""),
        requireNonNullElse(account.currency(), ""),
        account.createdAt(),
        named);
  }

  public ZoneId zone() {
    return Account.zone(timezone, SourceException::new);
  }

  @Override
  public String toString() {
    return NameMatcher.label(
        kind == ParentKind.ORGANIZATION ? "organization" : "account", name, id);
  }
}
