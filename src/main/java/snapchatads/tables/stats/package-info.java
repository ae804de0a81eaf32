/**
 * The stats tables: their columns, the windows that answer a scan, and the layout of their rows.
 * The numbers come from {@code fetch}.
 */
package snapchatads.tables.stats;
