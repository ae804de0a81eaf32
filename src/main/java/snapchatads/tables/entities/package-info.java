/**
 * The words in which an entity table is defined, and how its lists become rows. Uses {@code
 * tables.accounts} and what that uses.
 */
package snapchatads.tables.entities;
