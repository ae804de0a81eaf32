package snapchatads.tables.definitions;

import java.util.ArrayList;
import java.util.List;
import snapchatads.tables.Table;
import snapchatads.tables.entities.EntityTable;
import snapchatads.tables.entities.ListedUnder;
import snapchatads.tables.leads.LeadsTable;

/** Every table that holds no stats. */
public final class EntityTables {
  private EntityTables() {}

  public static List<Table> all() {
    List<Table> tables = new ArrayList<>();
    tables.addAll(OrganizationTables.all());
    tables.addAll(CampaignTables.all());
    tables.add(ChangeLogTable.changeLogs());
    tables.addAll(EstimateTables.all());
    tables.addAll(CreativeTables.all());
    tables.addAll(AssetTables.all());
    tables.addAll(AudienceTables.all());
    tables.add(new LeadsTable());
    tables.addAll(ProductCatalogTables.all());
    tables.addAll(BillingTables.all());
    tables.addAll(TargetingTables.all());
    return tables;
  }

  /** In {@code ad_accounts}, an account that two organizations list is under only one of them. */
  public static Table sysAccounts() {
    return EntityTable.table("sys_accounts", "One row per account and organization that lists it.")
        .rowForEach(ListedUnder.LISTINGS)
        .key("id", "organization_id")
        .columns(OrganizationTables.adAccounts()::fields);
  }
}
