/**
 * Which accounts a scan covers, and the campaigns, ad squads and ads under each. Uses {@code
 * accounts}, {@code tables}, {@code tables.lists} and what that uses.
 */
package snapchatads.tables.accounts;
