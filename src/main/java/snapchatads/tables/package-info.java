/**
 * What a table is, what a scan asks of it, and the splits that answer a scan. Its subpackages hold
 * the tables. Uses {@code api}, {@code calendar} and {@code tables.cache}, and knows no SQL.
 */
package snapchatads.tables;
