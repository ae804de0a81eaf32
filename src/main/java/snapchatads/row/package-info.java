/**
 * The typed columns and values that pass from a source to a destination, and their standard text.
 * Also what a view over them is. Uses no other package.
 */
package snapchatads.row;
