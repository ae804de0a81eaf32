/**
 * What one look at Snap remembers, so that nothing is asked for twice, and room for it outside the
 * heap. Uses {@code api} and {@code config}.
 */
package snapchatads.tables.cache;
