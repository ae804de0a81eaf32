/**
 * Replicates a table whole, by a key, or by the entities that changed. Uses {@code tap.read} and
 * what that may use.
 */
package snapchatads.tap.read.table;
