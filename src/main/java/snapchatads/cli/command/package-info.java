/**
 * One class for each command, and the parser that chooses it. Uses the other packages of {@code
 * cli}.
 */
package snapchatads.cli.command;
