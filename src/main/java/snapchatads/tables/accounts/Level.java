package snapchatads.tables.accounts;

import java.util.Locale;
import snapchatads.tables.lists.ListEndpoint;

/** What has stats: the hierarchy that ads run in, from the top down, and what the ads show. */
public enum Level {
  AD_ACCOUNT,
  CAMPAIGN,
  AD_SQUAD,
  AD,
  CREATIVE,
  MEDIA;

  /** As in the names of tables and columns: {@code ad_squad}. */
  public String stem() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** As in Snap's paths: {@code adsquads}. */
  public String pathSegment() {
    return table().replace("_", "");
  }

  /** As in Snap's {@code breakdown} parameter: {@code adsquad}. */
  public String breakdown() {
    return stem().replace("_", "");
  }

  /** The table of its entities: {@code ad_squads}. */
  public String table() {
    return this == MEDIA ? stem() : stem() + "s";
  }

  /** Whether ads show it. It then lies under the account alone, and has no breakdown. */
  public boolean isShownByAds() {
    return this == CREATIVE || this == MEDIA;
  }

  /** The column in which other tables refer to this level: {@code ad_squad_id}. */
  public String idColumn() {
    return stem() + "_id";
  }

  /** An account's list of this level's entities. */
  public ListEndpoint endpoint() {
    String path = "/adaccounts/{ad_account_id}/" + pathSegment();
    String deleted = isShownByAds() ? "" : "?read_deleted_entities=true";
    String placement = this == AD_SQUAD ? "&return_placement_v2=true" : "";
    ListEndpoint list =
        ListEndpoint.list(path + deleted + placement, pathSegment(), breakdown())
            .pagesOf(ListEndpoint.LARGE_PAGES);
    return switch (this) {
      case AD_ACCOUNT -> throw new IllegalStateException("No account lists accounts.");
      case CAMPAIGN, CREATIVE, MEDIA -> list.byId(AD_ACCOUNT.idColumn());
      case AD_SQUAD -> list.byId(CAMPAIGN.idColumn(), CAMPAIGN.endpoint());
      case AD -> list.byId(AD_SQUAD.idColumn(), AD_SQUAD.endpoint());
    };
  }
}
