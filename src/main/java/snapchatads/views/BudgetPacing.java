package snapchatads.views;

import static snapchatads.views.ViewSelect.AMOUNT;
import static snapchatads.views.ViewSelect.amount;
import static snapchatads.views.ViewSelect.ratio;

import snapchatads.row.ViewDefinition;

/**
 * The view of active campaigns and ad squads against their budgets.
 *
 * @param withLifetime whether the lifetime streams are there. Days are never added up in their
 *     place, since those that were loaded may not be all
 */
record BudgetPacing(ViewDialect dialect, boolean withLifetime) {
  /** The bound on CURRENT_DATE holds in any zone, and lets a live query ask for these days only. */
  private static final String LEVEL =
      """
      SELECT e.*, r.spend, r.last_spend, $lifetime AS lifetime_spend
      FROM (
        SELECT '$level' AS level, $levels.id AS id, $levels.ad_account_id AS ad_account_id,
          ad_accounts.name AS ad_account_name, ad_accounts.currency AS currency,
          campaigns.id AS campaign_id, campaigns.name AS campaign_name, $squad,
          $levels.start_time AS start_time, $levels.end_time AS end_time,
          $levels.daily_budget_micro AS daily_budget, $levels.$cap AS lifetime_budget,
          $today AS today, $start AS first_day, $end AS last_day
        FROM $levels $campaigns
        JOIN ad_accounts ON ad_accounts.id = $levels.ad_account_id
        WHERE $active
      ) e
      LEFT JOIN (
        SELECT $level_stats_daily.ad_account_id AS ad_account_id, $level_stats_daily.id AS id,
          SUM($level_stats_daily.spend_amount) AS spend,
          SUM(CASE WHEN $level_stats_daily.date = $statsToday - 1
            THEN $level_stats_daily.spend_amount END) AS last_spend
        FROM $level_stats_daily
        WHERE $level_stats_daily.date >= CURRENT_DATE - 9
          AND $level_stats_daily.date BETWEEN $statsToday - 7 AND $statsToday - 1
        GROUP BY $level_stats_daily.ad_account_id, $level_stats_daily.id
      ) r ON r.id = e.id AND r.ad_account_id = e.ad_account_id""";

  private static final String LIFETIME =
      """

      LEFT JOIN $level_stats_lifetime ON $level_stats_lifetime.id = e.id
        AND $level_stats_lifetime.ad_account_id = e.ad_account_id""";

  ViewDefinition define() {
    ViewSelect select = new ViewSelect();
    String elapsed = "CAST(p.today - p.first_day AS INTEGER)";
    String days = "LEAST(7, COALESCE(" + elapsed + ", 7))";
    String spend = "CAST(COALESCE(p.spend, 0) AS " + AMOUNT + ")";
    String daily = amount("p.daily_budget");
    String lifetime = amount("p.lifetime_budget");
    return select
        .label("date", "p.today - 1", "The last full day in the account's time zone.")
        .label("ad_account_id", "p.ad_account_id", "The ad account.")
        .label("ad_account_name", "p.ad_account_name", "The ad account's name.")
        .label("currency", "p.currency", "The currency of all amounts in the row.")
        .label("level", "p.level", "campaign or ad_squad. Add up the rows of one level only.")
        .label("campaign_id", "p.campaign_id", "The campaign.")
        .label("campaign_name", "p.campaign_name", "The campaign's name.")
        .label("ad_squad_id", "p.ad_squad_id", "The ad squad; null in a campaign's row.")
        .label("ad_squad_name", "p.ad_squad_name", "The ad squad's name.")
        .label("start_time", "p.start_time", "When it was set to start.")
        .label("end_time", "p.end_time", "When it is set to end.")
        .value("daily_budget_amount", daily, "Its daily budget today; null if it has none.")
        .value(
            "last_day_spend_amount",
            "CAST(COALESCE(p.last_spend, 0) AS " + AMOUNT + ")",
            "Its spend on the last full day.")
        .value("spend_amount", spend, "Its spend in the last seven full days.")
        .value("days", days, "How many of those days it has been scheduled for.")
        .value(
            "daily_pace",
            ratio(spend, days + " * " + daily),
            "That spend as a share of those days' budgets: 1 is on budget.")
        .value("lifetime_budget_amount", lifetime, "Its lifetime budget or spend cap, if any.")
        .value(
            "lifetime_spend_amount",
            "CAST(p.lifetime_spend AS " + AMOUNT + ")",
            "All its finalized spend. Null unless the lifetime streams are loaded.")
        .value(
            "lifetime_budget_used",
            ratio("p.lifetime_spend", lifetime),
            "That spend as a share of the lifetime budget.")
        .value(
            "schedule_elapsed",
            ratio(elapsed, "CAST(p.last_day - p.first_day AS INTEGER) + 1"),
            "The share of its days that are over. Null if it has no end.")
        .define(
            "budget_pacing",
            "Each active campaign's and ad squad's spend against its budgets.",
            "(\n" + level("campaign") + "\nUNION ALL\n" + level("ad_squad") + "\n) p");
  }

  private String level(String level) {
    boolean isSquad = level.equals("ad_squad");
    String zone = "ad_accounts.timezone";
    String active = isActive("campaigns") + " AND " + dialect.isListed("ad_accounts");
    return (withLifetime ? LEVEL + LIFETIME : LEVEL)
        .replace(
            "$lifetime",
            withLifetime
                ? "COALESCE($level_stats_lifetime.spend_amount, 0)"
                : "CAST(NULL AS INTEGER)")
        .replace(
            "$squad",
            isSquad
                ? "ad_squads.id AS ad_squad_id, ad_squads.name AS ad_squad_name"
                : "CAST(NULL AS VARCHAR) AS ad_squad_id, CAST(NULL AS VARCHAR) AS ad_squad_name")
        .replace(
            "$campaigns",
            isSquad
                ? "JOIN campaigns ON campaigns.id = ad_squads.campaign_id"
                    + " AND campaigns.ad_account_id = ad_squads.ad_account_id"
                : "")
        .replace("$cap", isSquad ? "lifetime_budget_micro" : "lifetime_spend_cap_micro")
        .replace("$active", isSquad ? active + "\n    AND " + isActive("ad_squads") : active)
        .replace("$today", dialect.localDay("CURRENT_TIMESTAMP", zone))
        .replace(
            "$statsToday", dialect.localDay("CURRENT_TIMESTAMP", "$level_stats_daily.timezone"))
        .replace("$start", dialect.localDay("$levels.start_time", zone))
        .replace("$end", dialect.localDay("($levels.end_time - INTERVAL '1' SECOND)", zone))
        .replace("$level", level);
  }

  private String isActive(String table) {
    return """
        %s.status = 'ACTIVE' AND NOT %1$s.deleted AND %s
            AND COALESCE(%1$s.start_time <= CURRENT_TIMESTAMP, TRUE)
            AND COALESCE(%1$s.end_time > CURRENT_TIMESTAMP, TRUE)"""
        .formatted(table, dialect.isListed(table));
  }
}
