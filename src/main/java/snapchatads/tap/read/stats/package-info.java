/**
 * Replicates stats window by window: which days are due, and which may lose rows. Uses {@code
 * tap.read} and what that may use.
 */
package snapchatads.tap.read.stats;
