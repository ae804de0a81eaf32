/**
 * Makes one set of rows out of a window's pages, in which nothing counts twice. Uses {@code parse}
 * and {@code model}, and sends no request.
 */
package snapchatads.tables.stats.merge;
