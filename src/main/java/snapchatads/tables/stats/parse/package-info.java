/** Turns one stats reply, in any of its shapes, into a packed page of rows. Uses {@code model}. */
package snapchatads.tables.stats.parse;
