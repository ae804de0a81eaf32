/**
 * The table of leads, which Snap exports as a CSV file. They are personal data, so nothing here
 * puts a cell into a message. Uses {@code api.export}, {@code tables.accounts} and {@code
 * tables.cache}.
 */
package snapchatads.tables.leads;
