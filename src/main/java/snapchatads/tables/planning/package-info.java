/**
 * System tables about the work that other tables take. Uses {@code tables.entities} and {@code
 * tables.stats}.
 */
package snapchatads.tables.planning;
