package snapchatads.accounts;

import org.jspecify.annotations.Nullable;
import snapchatads.support.NameMatcher;

/** An organization that the token sees. */
public record Organization(String id, @Nullable String name) {
  public String label() {
    return NameMatcher.label("organization", name, id);
  }
}
