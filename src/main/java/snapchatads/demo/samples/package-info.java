/**
 * What each kind of entity looks like in a reply, from the {@code .json5} resources of this
 * package, and the generator that fills a world with them. Uses {@code demo.world} and {@code
 * demo.http}.
 */
package snapchatads.demo.samples;
