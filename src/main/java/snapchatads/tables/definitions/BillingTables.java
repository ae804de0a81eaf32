package snapchatads.tables.definitions;

import static snapchatads.tables.entities.EntityColumns.*;
import static snapchatads.tables.entities.EntityColumns.ofOrganization;
import static snapchatads.tables.entities.EntityTable.table;
import static snapchatads.tables.lists.ListEndpoint.list;

import java.util.List;
import snapchatads.tables.Table;
import snapchatads.tables.lists.ListEndpoint;

/** How ads are paid for. */
final class BillingTables {
  private BillingTables() {}

  static List<Table> all() {
    return List.of(fundingSources(), billingCenters(), invoices(), transactions());
  }

  private static Table fundingSources() {
    return table("funding_sources", "One row per credit line, card, coupon or PayPal account.")
        .listedAt(list("/organizations/{organization_id}/fundingsources").byId("organization_id"))
        .columns(
            ofOrganization("funding source"),
            text("type", "LINE_OF_CREDIT, CREDIT_CARD, COUPON or PAYPAL."),
            text("status", "ACTIVE, REDEEMED, SPENT, EXPIRED or DELETED."),
            text("currency", "The currency of its amounts."),
            integer("total_budget_micro", "Its whole budget, in micro-currency."),
            integer("budget_spent_micro", "How much is spent, in micro-currency."),
            integer("available_credit_micro", "How much is left, in micro-currency."),
            text("credit_account_type", "The kind of credit line."),
            text("card_type", "The card's brand."),
            text("last_4", "The last four digits of the card's number."),
            text("expiration_month", "The month in which the card expires."),
            text("expiration_year", "The year in which the card expires."),
            integer("daily_spend_limit_micro", "The most it pays a day, in micro-currency."),
            text("daily_spend_limit_currency", "The currency of that limit.")
                .orSentAs("daily_spend_currency"),
            integer("value_micro", "The coupon's worth, in micro-currency."),
            instant("start_date", "When the coupon becomes valid."),
            instant("end_date", "When the coupon expires."),
            text("email", "The address of the PayPal account."));
  }

  private static Table billingCenters() {
    return table("billing_centers", "One row per address that invoices go to.")
        .listedAt(
            list("/organizations/{organization_id}/billingcenters")
                .pagesOf(ListEndpoint.LARGE_PAGES)
                .byId("organization_id"))
        .columns(
            ofOrganization("billing center"),
            text("email_address", "Where invoices are sent."),
            json("alternative_email_addresses", "Where copies are sent."),
            text("address_line_1", "Street address."),
            text("locality", "City."),
            text("administrative_district_level_1", "State or province."),
            text("postal_code", "Postal code."),
            text("country", "Country code."));
  }

  private static Table invoices() {
    return table("invoices", "One row per invoice of an ad account. Amounts are in cents.")
        .listedAt(list("/adaccounts/{ad_account_id}/invoices"))
        .key("invoice_id", "ad_account_id")
        .columns(
            text("invoice_id", "The invoice's id."),
            inherited("ad_account_id", "The ad account that it bills."),
            text("organization_id", "The organization that it bills.")
                .orSentAs("org_id")
                .orInherited(),
            text("document_number", "The number printed on it."),
            text("netsuite_file_id", "Its file in Snap's accounting system."),
            object(
                "customer",
                text("name", "Whom it is made out to."),
                text("netsuite_id", "That customer in Snap's accounting system.")),
            integer("amount_cent", "The amount in cents, not in micro-currency."),
            text("currency", "The amount's currency."),
            text("billing_period", "The month and year that it covers, in English."),
            text("invoice_status", "COLLECTED or SENT_FOR_COLLECTION."),
            instant("created_at", "When it was issued."),
            instant("due_date", "When it is due."),
            instant("last_modified", "When it last changed."),
            instant("line_last_modified", "When one of its lines last changed."));
  }

  private static Table transactions() {
    // Snap states no default range, so this one starts before it sold any ads.
    String path =
        "/organizations/{organization_id}/transactions"
            + "?ad_account_id={ad_account_id}&start_time=2014-01-01T00:00:00&end_time={now}";
    return table("transactions", "One row per charge, refund or other payment event.")
        .listedAt(list(path))
        .columns(
            text("id", "The transaction's id."),
            inherited("ad_account_id", "The ad account that it pays for.").orSentAs("account_id"),
            inherited("organization_id", "The ad account's organization."),
            instant("created_time", "When it was made."),
            instant("last_update_time", "When it last changed."),
            text("status", "COMPLETED, FAILED, PENDING or UNRECOGNIZED."),
            text("payment_action_id", "The id of the payment action."),
            text("payment_action_type", "Such as CHARGE, REFUND or AUTHORIZATION."),
            text("credential_id", "The card or account that paid."),
            text("credential_type", "The kind of card or account."),
            text("payment_method_id", "The payment method."),
            object(
                "total_amount",
                integer("amount", "The amount as sent. Snap states no unit; it seems to be cents."),
                text("currency_type", "The amount's currency.")),
            json("payment_items", "What was paid for, with dates and subtotals."));
  }
}
