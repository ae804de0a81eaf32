/**
 * The entry point, which ties a command to the process. No package outside {@code cli} uses it or
 * the packages below it.
 */
package snapchatads.cli;
