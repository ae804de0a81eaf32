/**
 * The simulator of Snap's API, for {@code --demo} and the tests: its server and routes. It shares
 * no code with the client, so one mistake cannot pass on both sides. Uses only the packages below
 * it.
 */
package snapchatads.demo;
