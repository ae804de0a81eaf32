/**
 * Singer's documents: the catalog, the state and JSON schemas. Knows nothing of Snapchat or SQL.
 * Uses {@code row}, {@code json} and {@code support}.
 */
package snapchatads.singer;
