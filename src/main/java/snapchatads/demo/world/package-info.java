/**
 * What the simulator serves: entities, a clock, and each ad's seeded numbers. Uses {@code
 * demo.http}.
 */
package snapchatads.demo.world;
