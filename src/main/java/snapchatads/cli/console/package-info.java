/**
 * The process's streams, terminal, signals and private files, and text as a person reads it. Knows
 * no command, and uses only {@code support}.
 */
package snapchatads.cli.console;
