/**
 * What every way of replicating implements, and what it is given to read and write with. Uses
 * {@code source}, {@code destination} and {@code tap.result}.
 */
package snapchatads.tap.read;
