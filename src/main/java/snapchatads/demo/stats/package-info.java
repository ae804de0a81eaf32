/**
 * The simulator's stats endpoint: the requests that Snap would refuse, and the replies to all
 * others. Uses {@code demo.world}, {@code demo.samples} and {@code demo.http}.
 */
package snapchatads.demo.stats;
