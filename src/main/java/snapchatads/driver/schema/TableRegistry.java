package snapchatads.driver.schema;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import snapchatads.config.Config;
import snapchatads.row.ViewDefinition;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;
import snapchatads.tables.Column;
import snapchatads.tables.Table;
import snapchatads.tables.definitions.EntityTables;
import snapchatads.tables.stats.StatsTables;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.views.ReportViews;
import snapchatads.views.ViewDialect;

/** The tables that the driver has under given settings. */
public final class TableRegistry {
  /** What CData's driver calls a table, where that is not our name. */
  public static final Map<String, String> CDATA_NAMES =
      Map.ofEntries(
          entry("ad_accounts", "Accounts"),
          entry("ad_squads", "AdSquads"),
          entry("audience_segments", "AudienceSegments"),
          entry("billing_centers", "BillingCenters"),
          entry("funding_sources", "FundingSources"),
          entry("ad_account_stats_daily", "AccountStats"),
          entry("campaign_stats_daily", "CampaignStats"),
          entry("ad_squad_stats_daily", "AdSquadStats"),
          entry("ad_stats_daily", "AdStats"),
          entry("targeting_advanced_demographics", "AdvancedDemographics"),
          entry("targeting_age_groups", "DemographicsAgeGroups"),
          entry("targeting_genders", "DemographicsGender"),
          entry("targeting_languages", "DemographicsLanguages"),
          entry("targeting_carriers", "DeviceCarriers"),
          entry("targeting_connection_types", "DeviceConnectionTypes"),
          entry("targeting_device_makes", "DeviceMakes"),
          entry("targeting_os_types", "DeviceOSTypes"),
          entry("targeting_countries", "GeolocationCountries"),
          entry("targeting_metros", "GeolocationMetros"),
          entry("targeting_regions", "GeolocationRegions"),
          entry("targeting_postal_codes", "GeolocationZipCodes"),
          entry("targeting_location_categories", "LocationCategories"),
          entry("targeting_interests_nln", "NielsenInterests"),
          entry("targeting_interests_scls", "SnapLifeStyleCategoriesInterests"));

  private TableRegistry() {}

  /** What Snap, or a name already taken, has against the reports and metrics in the settings. */
  public static List<String> problems(Config config) {
    List<String> problems = new ArrayList<>();
    define(config, problems::add);
    return problems;
  }

  public static boolean isMetric(String name) {
    return MetricCatalog.isKnown(name);
  }

  public static List<Table> all(Config config) {
    List<String> problems = new ArrayList<>();
    List<Table> tables = define(config, problems::add);
    InputException.throwIfAny(problems);
    return tables;
  }

  /** The report views that the settings have left their metrics and their names. */
  public static List<ViewDefinition> viewsOver(List<Table> tables) {
    Map<String, List<String>> columns = new HashMap<>();
    tables.forEach(
        table -> columns.put(table.name(), table.columns().stream().map(Column::name).toList()));
    return ViewDefinition.possible(ReportViews.all(ViewDialect.LIVE), columns);
  }

  static boolean isCalled(Table table, String name) {
    return NameMatcher.fold(table.name()).equals(NameMatcher.fold(name))
        || name.equalsIgnoreCase(CDATA_NAMES.get(table.name()));
  }

  private static List<Table> define(Config config, Consumer<String> problems) {
    List<Table> tables = new ArrayList<>(EntityTables.all());
    tables.addAll(StatsTables.all(config, problems));
    Set<String> taken = new HashSet<>();
    for (Table table : tables) {
      String name = table.name();
      if (!taken.add(name)
          || name.startsWith("sys_")
          || CDATA_NAMES.values().stream().anyMatch(name::equalsIgnoreCase)) {
        problems.accept("reports: the name " + name + " is taken. Choose another.");
      }
    }
    return tables;
  }
}
