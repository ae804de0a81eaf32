package snapchatads.report;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a report's lines are about. */
public enum ReportSubject {
  ACCOUNT("Account", "Accounts", "ad_account_id", "ad_account_name"),
  CAMPAIGN("Campaign", "Campaigns", "campaign_id", "campaign_name"),
  AD_SQUAD("Ad squad", "Ad squads", "ad_squad_id", "ad_squad_name"),
  AD("Ad", "Ads", "ad_id", "ad_name"),
  CREATIVE("Creative", "Creatives", "creative_id", "creative_name"),
  URL("Landing page", "Landing pages", "base_url", null),
  COUNTRY("Country", "Countries", "country", null),
  REGION("Region", "Regions", "region", null);

  public final String singular;
  public final String plural;
  public final String idColumn;
  public final @Nullable String nameColumn;

  ReportSubject(String singular, String plural, String idColumn, @Nullable String nameColumn) {
    this.singular = singular;
    this.plural = plural;
    this.idColumn = idColumn;
    this.nameColumn = nameColumn;
  }

  /** As {@code --by} takes it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether its lines are Snap's estimates, which need not add up to the account's figures. */
  public boolean isEstimated() {
    return this == COUNTRY || this == REGION;
  }

  /** Names often repeat from one campaign to the next. */
  public boolean namesCampaign() {
    return this == AD_SQUAD || this == AD;
  }

  /** Not creative_report, whose groups would all be in memory: the ads' rows stream. */
  String view() {
    return (this == CREATIVE ? URL : this).name().toLowerCase(Locale.ROOT) + "_report";
  }

  /** What a reader calls a line. */
  public String label(ReportLine line) {
    String id = line.id();
    if (id == null) {
      return "No " + singular.toLowerCase(Locale.ROOT);
    } else if (this == COUNTRY && id.matches("[a-zA-Z]{2}")) {
      return new Locale.Builder().setRegion(id).build().getDisplayCountry(Locale.ENGLISH);
    }
    String name = line.name();
    return name == null || name.isBlank() ? id : name;
  }
}
