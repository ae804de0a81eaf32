package snapchatads.views;

import static snapchatads.views.ViewSelect.AMOUNT;
import static snapchatads.views.ViewSelect.amount;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import snapchatads.row.ViewDefinition;

/** The views by day. Each has only numbers that add up: no ratio, and no reach. */
public final class ReportViews {
  private record ViewMetric(String name, String source, String type, String description) {
    ViewMetric(String name, String type, String description) {
      this(name, name, type, description);
    }
  }

  private static final String COUNT = "BIGINT";
  private static final List<ViewMetric> DELIVERY =
      List.of(
          new ViewMetric("spend_amount", AMOUNT, "Cost, in the account's currency."),
          new ViewMetric("impressions", COUNT, "Times an ad was shown."),
          new ViewMetric("swipes", COUNT, "Swipe-ups, which are Snap's clicks."));
  private static final List<ViewMetric> CONVERSIONS =
      List.of(
          new ViewMetric("conversion_purchases", COUNT, "Purchases."),
          new ViewMetric(
              "conversion_purchases_value_amount",
              AMOUNT,
              "The purchases' value, in the account's currency."),
          new ViewMetric(
              "total_conversions",
              "conversion_purchases",
              COUNT,
              "Purchases, by Fivetran's name."));
  private static final List<ViewMetric> SHARING =
      List.of(
          new ViewMetric("shares", COUNT, "Times a lens or filter was shared."),
          new ViewMetric("saves", COUNT, "Times a lens or filter was saved."));

  private static final String AD_STATS = "ad_stats_daily";

  /** The accounts are matched too, so that a condition on them reaches the lists. */
  private static final String CREATIVES =
      """

      LEFT JOIN ads ON ads.id = ad_stats_daily.id
        AND ads.ad_account_id = ad_stats_daily.ad_account_id
      LEFT JOIN creatives ON creatives.id = ads.creative_id
        AND creatives.ad_account_id = ads.ad_account_id""";

  /** Ids come first, since they cannot look like a further macro. */
  private static final List<Map.Entry<String, String>> MACROS =
      List.of(
          Map.entry("campaign.id", "ad_stats_daily.campaign_id"),
          Map.entry("adSet.id", "ad_stats_daily.ad_squad_id"),
          Map.entry("ad.id", "ad_stats_daily.id"),
          Map.entry("campaign.name", "ad_stats_daily.campaign_name"),
          Map.entry("adSet.name", "ad_stats_daily.ad_squad_name"),
          Map.entry("ad.name", "ad_stats_daily.name"),
          Map.entry("creative.name", "creatives.name"),
          Map.entry("creative.headline", "creatives.headline"));

  private final String stats;
  private final ViewSelect select = new ViewSelect();
  private final List<ViewMetric> metrics = new ArrayList<>(DELIVERY);

  private ReportViews(String stats, String... levels) {
    this.stats = stats;
    select
        .label("date", stats + ".date", "The day, in the account's time zone.")
        .label("ad_account_id", stats + ".ad_account_id", "The ad account.")
        .label("ad_account_name", stats + ".ad_account_name", "The ad account's name today.")
        .label("currency", stats + ".currency", "The currency of all amounts in the row.");
    for (String level : levels) {
      String prefix = stats + "." + (stats.startsWith(level + "_stats") ? "" : level + "_");
      String noun = level.replace('_', ' ');
      select
          .label(level + "_id", prefix + "id", "The " + noun + ".")
          .label(level + "_name", prefix + "name", "The " + noun + "'s name today.");
    }
  }

  /** To be narrowed by {@link ViewDefinition#possible}. */
  public static List<ViewDefinition> all(ViewDialect dialect) {
    return List.of(
        plain("account", "ad_account_stats_daily"),
        plain("campaign", "campaign_stats_daily", "campaign"),
        plain("ad_squad", "ad_squad_stats_daily", "campaign", "ad_squad"),
        plain("ad", AD_STATS, "campaign", "ad_squad", "ad"),
        creative(),
        url(),
        geography("country", "Two-letter country code, in lower case."),
        geography("region", "Region, such as a state. Snap has no conversions by region."),
        new BudgetPacing(dialect, true).define(),
        new BudgetPacing(dialect, false).define());
  }

  private static ViewDefinition plain(String subject, String stats, String... levels) {
    ReportViews view = new ReportViews(stats, levels);
    view.metrics.addAll(CONVERSIONS);
    return view.define(subject, "Each " + subject.replace('_', ' ') + "'s results by day.", "");
  }

  private static ViewDefinition creative() {
    ReportViews view = new ReportViews(AD_STATS).withCreative();
    view.select.label("creative_type", "creatives.type", "Its format, such as WEB_VIEW.");
    for (ViewMetric metric : view.metrics) {
      String sum = "CAST(SUM(%s.%s) AS %s)".formatted(AD_STATS, metric.source, metric.type);
      view.select.value(metric.name, sum, metric.description);
    }
    return view.finish("BOOL_AND(" + AD_STATS + ".is_final)")
        .define(
            "creative_report",
            "Each creative's results by day, over all the ads that show it today.",
            AD_STATS + CREATIVES + view.where() + view.select.groupBy());
  }

  private static ViewDefinition url() {
    ReportViews view = new ReportViews(AD_STATS, "campaign", "ad_squad", "ad").withCreative();
    view.select
        .label("base_url", filled("base_url"), "The landing URL without its query; null if none.")
        .label("url_host", "creatives.url_host", "Its host.")
        .label("url_path", filled("url_path"), "Its path.");
    for (String tag : List.of("source", "medium", "campaign", "content", "term")) {
      view.select.label("utm_" + tag, filled("utm_" + tag), "Its " + tag + " tag.");
    }
    return view.define(
        "url",
        "Each ad's results by day, with its landing page and its macros filled in.",
        CREATIVES);
  }

  private ReportViews withCreative() {
    select
        .label("creative_id", "ads.creative_id", "The creative; null if it is not known.")
        .label("creative_name", "creatives.name", "The creative's name today.");
    metrics.addAll(CONVERSIONS);
    return this;
  }

  /** A macro whose value is not known stays as it is. */
  private static String filled(String column) {
    String text = "creatives." + column;
    for (Map.Entry<String, String> macro : MACROS) {
      text =
          "REPLACE(%s,\n    '{{%s}}', COALESCE(%s, '{{%2$s}}'))"
              .formatted(text, macro.getKey(), macro.getValue());
    }
    return "CASE WHEN creatives.%s LIKE '%%{{%%' THEN %s ELSE creatives.%1$s END"
        .formatted(column, text);
  }

  private static ViewDefinition geography(String place, String description) {
    ReportViews view = new ReportViews("campaign_stats_daily_by_" + place, "campaign");
    view.select
        .label(place, view.stats + "." + place, description)
        .label("campaign_status", "campaigns.status", "ACTIVE or PAUSED, today.")
        .label("campaign_objective", "campaigns.objective", "The campaign's goal.")
        .label("campaign_created_at", "campaigns.created_at", "When it was created.")
        .label("campaign_start_time", "campaigns.start_time", "When it is set to start.")
        .label("campaign_end_time", "campaigns.end_time", "When it is set to end.")
        .label(
            "campaign_daily_budget_amount",
            amount("campaigns.daily_budget_micro"),
            "Its daily budget today, which every row repeats.")
        .label(
            "campaign_lifetime_spend_cap_amount",
            amount("campaigns.lifetime_spend_cap_micro"),
            "The most it may ever spend, which every row repeats.");
    view.metrics.addAll(SHARING);
    for (ViewMetric metric : CONVERSIONS) {
      if (place.equals("region")) {
        view.select.value(metric.name, "CAST(NULL AS " + metric.type + ")", "Always null.");
      } else {
        view.metrics.add(metric);
      }
    }
    return view.define(
        place,
        "Each campaign's results by day and " + place + ", as Snap estimates them.",
        """

        LEFT JOIN campaigns ON campaigns.id = %s.id
          AND campaigns.ad_account_id = %1$s.ad_account_id"""
            .formatted(view.stats));
  }

  private ViewDefinition define(String subject, String description, String joins) {
    metrics.forEach(each -> select.value(each.name, stats + "." + each.source, each.description));
    return finish(stats + ".is_final")
        .define(subject + "_report", description, stats + joins + where());
  }

  private ViewSelect finish(String isFinal) {
    return select.value(
        "is_final", isFinal, "Whether Snap has finalized the day. Conversions can come later.");
  }

  /** With this, the rows are the same whichever other metrics were read, so none need be. */
  private String where() {
    return metrics.stream()
        .map(metric -> stats + "." + metric.source + " <> 0")
        .distinct()
        .collect(Collectors.joining("\n  OR ", "\nWHERE ", ""));
  }
}
