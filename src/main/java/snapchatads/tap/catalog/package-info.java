/**
 * Discovery, and the choice of streams, columns and ways of replicating. Uses {@code tap.read} with
 * the packages below it, {@code source} and {@code singer}.
 */
package snapchatads.tap.catalog;
