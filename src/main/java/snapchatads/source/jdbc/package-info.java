/**
 * Runs SELECTs and reads metadata, for any driver. {@link snapchatads.source.jdbc.Dialect} is what
 * differs between them. Uses {@code source.schema}.
 */
package snapchatads.source.jdbc;
