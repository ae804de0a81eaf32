/**
 * The simulator's lead reports, with invented people. Uses {@code demo.http}, {@code demo.stats}
 * and {@code demo.world}.
 */
package snapchatads.demo.leads;
