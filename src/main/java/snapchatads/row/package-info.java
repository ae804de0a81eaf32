/**
 * The typed columns and values that pass from a source to a destination, and their standard text.
 * Uses no other package.
 */
package snapchatads.row;
