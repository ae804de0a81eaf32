/**
 * Gets a window's numbers from Snap in few requests, and holds them against the account's own spend
 * before it hands them on. Uses {@code parse}, {@code model}, the API and the lists of entities.
 */
package snapchatads.tables.stats.fetch;
