package snapchatads.tables.definitions;

import static snapchatads.tables.entities.EntityColumns.*;
import static snapchatads.tables.entities.EntityColumns.idAndName;
import static snapchatads.tables.entities.EntityColumns.ofOrganization;
import static snapchatads.tables.entities.EntityTable.table;
import static snapchatads.tables.entities.FollowUp.each;
import static snapchatads.tables.lists.ListEndpoint.list;

import java.util.List;
import snapchatads.tables.Table;
import snapchatads.tables.entities.EntityColumns;
import snapchatads.tables.entities.EntityTable;
import snapchatads.tables.lists.ListEndpoint;

/** Product catalogs, for dynamic ads. */
final class ProductCatalogTables {
  static final ListEndpoint CATALOGS =
      list("/organizations/{organization_id}/catalogs")
          .pagesOf(ListEndpoint.SAFE_PAGES)
          .byId("organization_id");

  private ProductCatalogTables() {}

  static List<Table> all() {
    return List.of(productCatalogs(), productSets(), productFeeds(), feedUploads());
  }

  private static Table productCatalogs() {
    return table("product_catalogs", "One row per product catalog.")
        .listedAt(CATALOGS)
        .columns(
            ofOrganization("catalog"),
            text("vertical", "The line of business of its products."),
            text("source", "Where it was set up."),
            text("default_product_set_id", "The product set that holds all its products."),
            json("event_sources", "The pixels and apps that report on its products."));
  }

  private static Table productSets() {
    return table("product_sets", "One row per subset of a catalog's products.")
        .listedAt(
            list("/catalogs/{catalog_id}/product_sets")
                .pagesOf(ListEndpoint.SAFE_PAGES)
                .forEach("catalog_id", CATALOGS)
                .byId("catalog_id", CATALOGS))
        .columns(
            idAndName("product set"),
            inCatalog(),
            json("filter", "The conditions that its products meet."));
  }

  static EntityTable productFeeds() {
    return table("product_feeds", "One row per feed that fills a catalog, without its password.")
        .listedAt(
            list("/catalogs/{catalog_id}/product_feeds")
                .withoutPasswords()
                .forEach("catalog_id", CATALOGS)
                .byId("catalog_id", CATALOGS))
        .columns(
            idAndName("feed"),
            inCatalog(),
            text("status", "Whether it is in use."),
            text("default_currency", "The currency of prices that name none."),
            text("feed_type", "PRIMARY or SUPPLEMENTAL."),
            text("parent_feed_id", "The feed that a supplemental one adds to."),
            text("source", "Where it was set up."),
            object(
                "schedule",
                text("url", "Where Snap fetches it. A password in it is shown as ***."),
                text("username", "The user name that Snap signs in with."),
                text("timezone", "The zone of the schedule."),
                text("interval_type", "The unit of the time between fetches."),
                integer("interval_count", "How many such units pass between fetches."),
                integer("day_of_month", "The day of a monthly fetch."),
                text("day_of_week", "The day of a weekly fetch."),
                integer("hour", "The hour of the fetch."),
                integer("minute", "The minute of the fetch.")));
  }

  private static Table feedUploads() {
    return table(
            "feed_uploads",
            "One row per upload of a product feed. Snap keeps each feed's latest 200.")
        .askedOf(
            each(
                productFeeds(),
                "feed_id",
                list("/product_feeds/{feed_id}/feed_uploads").withoutPasswords()))
        .history()
        .columns(
            text("id", "The upload's id."),
            inherited("feed_id", "Its feed."),
            inCatalog(),
            text("url", "Where Snap fetched it. A password in it is shown as ***."),
            text("update_type", "REPLACE or UPSERT."),
            text("status", "How far it has come, up to COMPLETE or ERRORED."),
            object(
                "summary",
                integer("total_items", "The products in it."),
                integer("items_modified", "The products that it changed."),
                integer("items_deleted", "The products that it deleted."),
                integer("items_errored", "The products that Snap refused."),
                integer("items_with_warnings", "The products that Snap took with a warning."),
                json("issues_summary", "How often each problem occurred.")));
  }

  private static EntityColumns inCatalog() {
    return group(
        inherited("catalog_id", "Its catalog."),
        inherited("organization_id", "The catalog's organization."),
        timestamps());
  }
}
