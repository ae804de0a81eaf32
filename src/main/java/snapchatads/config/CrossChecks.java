package snapchatads.config;

import java.time.Instant;
import java.util.List;
import snapchatads.config.value.Attribution;
import snapchatads.config.value.DayBound;
import snapchatads.config.value.ReportSpec;
import snapchatads.support.NameMatcher;

/** The rules that involve more than one setting. */
record CrossChecks(Config config, ConfigBuilder builder) {
  void run() {
    dates();
    attribution();
    accounts();
    requireWith(Settings.PROXY_USER, Settings.PROXY_SERVER);
    requireWith(Settings.PROXY_PASSWORD, Settings.PROXY_USER);
  }

  private void dates() {
    DayBound start = config.find(Settings.START_DATE).orElse(null);
    DayBound end = config.find(Settings.END_DATE).orElse(null);
    // A written day and one that moves with today may be in order on another day.
    if (start != null
        && end != null
        && start.isRelative() == end.isRelative()
        && end.isBefore(start, Instant.EPOCH)) {
      builder.problem(
          "end_date %s is before start_date %s. Correct one of them."
              .formatted(
                  NameMatcher.shown(builder.text(Settings.END_DATE)),
                  NameMatcher.shown(builder.text(Settings.START_DATE))));
    }
  }

  private void attribution() {
    Attribution defaults = config.attribution();
    List<String> shared = defaults.problems();
    shared.forEach(builder::problem);
    boolean retired = defaults.viewWindow().equals("28_DAY");
    for (ReportSpec report : config.get(Settings.REPORTS)) {
      retired |= "28_DAY".equals(report.viewWindow());
      for (String problem : report.attribution(defaults).problems()) {
        if (!shared.contains(problem)) {
          builder.problem("Report " + report.name() + ": " + problem);
        }
      }
    }
    if (retired) {
      builder.warn(
          "Snap has retired the 28_DAY view_attribution_window, and has no data for it after"
              + " 2021-03-01. Use 7_DAY or less.");
    }
  }

  private void accounts() {
    if (!config.accounts().selectsNothing()) {
      return;
    }
    if (config.get(Settings.AD_ACCOUNT_IDS).isEmpty()
        && config.get(Settings.EXCLUDE_AD_ACCOUNT_IDS).isEmpty()) {
      // singer-io's tap reads just the organizations then, so such a config must still run.
      builder.warn(
          "org_account_ids lists no ad_accounts, so no account is read. Remove an empty"
              + " ad_accounts to read all accounts of its organization.");
    } else {
      builder.problem(
          "No account passes all of ad_account_ids, exclude_ad_account_ids and org_account_ids."
              + " Correct or remove one of them.");
    }
  }

  private void requireWith(Setting<?> setting, Setting<?> needed) {
    if (!builder.text(setting).isEmpty() && builder.text(needed).isEmpty()) {
      builder.problem(name(setting) + " needs " + name(needed) + ". Add that, or remove this.");
    }
  }

  private static String name(Setting<?> setting) {
    return setting.is(Setting.Trait.DRIVER_ONLY) ? setting.propertyName() : setting.key();
  }
}
