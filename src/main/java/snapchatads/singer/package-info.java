/**
 * Singer's documents: the catalog, the state and JSON schemas. Knows nothing of Snapchat or SQL.
 * Uses {@code row} and {@code json}.
 */
package snapchatads.singer;
