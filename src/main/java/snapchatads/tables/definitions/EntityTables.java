package snapchatads.tables.definitions;

import java.util.ArrayList;
import java.util.List;
import snapchatads.tables.Table;

/** Every table that holds no stats. */
public final class EntityTables {
  private EntityTables() {}

  public static List<Table> all() {
    List<Table> tables = new ArrayList<>();
    tables.addAll(OrganizationTables.all());
    tables.addAll(CampaignTables.all());
    tables.addAll(CreativeTables.all());
    tables.addAll(AssetTables.all());
    tables.addAll(AudienceTables.all());
    tables.addAll(ProductCatalogTables.all());
    tables.addAll(BillingTables.all());
    tables.addAll(TargetingTables.all());
    return tables;
  }
}
