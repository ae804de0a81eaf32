/**
 * What each kind of entity looks like in a reply, and the generator that fills a world with them.
 * Uses {@code demo.world} and {@code demo.http}.
 */
package snapchatads.demo.samples;
