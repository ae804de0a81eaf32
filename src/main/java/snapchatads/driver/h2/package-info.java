/**
 * All that touches H2's inner classes: our tables as H2 sees them, and what its plans say about
 * them. Uses {@code driver.scan}, {@code driver.schema} and {@code tables}.
 */
package snapchatads.driver.h2;
