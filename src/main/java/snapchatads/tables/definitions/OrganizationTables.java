package snapchatads.tables.definitions;

import static snapchatads.tables.entities.EntityColumns.*;
import static snapchatads.tables.entities.EntityColumns.idAndName;
import static snapchatads.tables.entities.EntityTable.table;
import static snapchatads.tables.lists.ListEndpoint.list;

import java.util.List;
import snapchatads.tables.Table;
import snapchatads.tables.entities.EntityColumns;
import snapchatads.tables.entities.EntityTable;
import snapchatads.tables.entities.ListedUnder;
import snapchatads.tables.lists.ListEndpoint;

/** Organizations, their ad accounts, and who may do what in them. */
final class OrganizationTables {
  private OrganizationTables() {}

  static List<Table> all() {
    return List.of(
        organizations(), adAccounts(), members(), roles(), adAccountRoles(), catalogRoles());
  }

  private static Table organizations() {
    return table("organizations", "One row per organization that the user belongs to.")
        .rowForEach(ListedUnder.ORGANIZATIONS)
        .selectedByDefault()
        .columns(
            idAndName("organization"),
            timestamps(),
            text("type", "The kind of organization."),
            text("state", "Its standing with Snap, such as ACTIVE."),
            text("address_line_1", "Street address."),
            text("locality", "City."),
            text("administrative_district_level_1", "State or province."),
            text("postal_code", "Postal code."),
            text("country", "Country code."),
            text("contact_name", "The contact person."),
            text("contact_email", "The contact's email address."),
            text("contact_phone", "The contact's phone number."),
            bool("contact_phone_optin", "Whether the contact agreed to be phoned."),
            text("tax_type", "The kind of tax registration."),
            text("accepted_term_version", "The version of Snap's terms that it accepted."),
            bool("is_agency", "Whether it is an agency."),
            object(
                "configuration_settings",
                bool("notifications_enabled", "Whether notifications are on.")),
            json("roles", "The signed-in user's roles in it."),
            text("my_display_name", "The signed-in user's name in it."),
            text("my_invited_email", "Where the signed-in user's invitation went."),
            text("my_member_id", "The signed-in user's id in members."),
            bool("created_by_caller", "Whether the signed-in user created it.")
                .orSentAs("createdByCaller"));
  }

  static EntityTable adAccounts() {
    return table("ad_accounts", "One row per ad account.")
        .rowForEach(ListedUnder.AD_ACCOUNTS)
        .selectedByDefault()
        .columns(
            idAndName("ad account"),
            inherited("organization_id", "The organization that lists it.").notSent(),
            text("owner_organization_id", "The organization that owns it.")
                .sentAs("organization_id"),
            timestamps(),
            text("type", "DIRECT or PARTNER."),
            text("status", "Such as ACTIVE or PENDING."),
            json("delivery_status", "Why its ads can or cannot run."),
            text("currency", "The currency of its budgets and spend."),
            text("timezone", "The IANA zone in which its days begin."),
            text("advertiser", "The advertiser's name."),
            text("advertiser_organization_id", "The advertiser's organization."),
            text("brand_name", "The brand that it advertises."),
            text("paying_advertiser_name", "Who pays for its political ads."),
            json("funding_source_ids", "The funding sources that pay for it."),
            text("billing_center_id", "The billing center that gets its invoices."),
            text("billing_type", "IO or REVOLVING."),
            integer("lifetime_spend_cap_micro", "The most it may ever spend, in micro-currency."),
            bool("test", "Whether it is a test account."),
            object(
                "regulations",
                bool("restricted_delivery_signals", "Whether it runs housing, credit or job ads.")),
            bool("agency_representing_client", "Whether an agency runs it for a client."),
            bool("client_paying_invoices", "Whether that client pays the invoices."),
            text("client_based_in_country", "Where that client is based."),
            object(
                "agency_client_metadata",
                text("name", "The client's name."),
                text("email", "The client's email address."),
                text("address_line_1", "The client's street address."),
                text("city", "The client's city."),
                text("administrative_district_level_1", "The client's state or province."),
                text("country", "The client's country."),
                text("zipcode", "The client's postal code."),
                text("tax_id", "The client's tax number.")));
  }

  private static Table members() {
    return table("members", "One row per person who belongs or is invited to an organization.")
        .listedAt(list("/organizations/{organization_id}/members").byId("organization_id"))
        .columns(
            text("id", "The member's id."),
            inherited("organization_id", "The member's organization."),
            timestamps(),
            text("email", "The member's email address."),
            text("display_name", "The member's name."),
            text("member_status", "INVITED or MEMBER."));
  }

  private static Table roles() {
    return table("roles", "One row per role that a member has in an organization.")
        .listedAt(rolesAt("/organizations/{organization_id}/roles"))
        .columns(
            role("admin, business_admin, data_admin, agency_admin or member."),
            inherited("organization_id", "The organization that the role applies to."));
  }

  private static Table adAccountRoles() {
    return table("ad_account_roles", "One row per role that a member has in an ad account.")
        .listedAt(rolesAt("/adaccounts/{ad_account_id}/roles"))
        .columns(
            role("admin, general, creative, reports, audience or agency_member."),
            inherited("ad_account_id", "The ad account that the role applies to."),
            text("organization_id", "The ad account's organization.").orInherited());
  }

  private static Table catalogRoles() {
    return table("catalog_roles", "One row per role that a member has in a product catalog.")
        .listedAt(
            rolesAt("/catalogs/{catalog_id}/roles")
                .forEach("catalog_id", ProductCatalogTables.CATALOGS))
        .columns(
            role("catalog_admin or catalog_advertiser."),
            inherited("catalog_id", "The catalog that the role applies to."),
            inherited("organization_id", "The catalog's organization."));
  }

  private static ListEndpoint rolesAt(String path) {
    return list(path).pagesOf(ListEndpoint.LARGE_PAGES);
  }

  private static EntityColumns role(String types) {
    return group(
        text("id", "The role's id."),
        text("member_id", "The member who has it."),
        text("type", types),
        text("container_kind", "Organizations, AdAccounts or Catalogs."),
        text("container_id", "The id of what it applies to."),
        timestamps());
  }
}
