/** Replicates a table whole, or by a key. Uses {@code tap.read} and what that may use. */
package snapchatads.tap.read.table;
