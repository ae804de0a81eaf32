/**
 * Every table that holds no stats, as declarations only. A new one goes in the file of its topic.
 * Uses {@code tables.entities} and what that uses.
 */
package snapchatads.tables.definitions;
