/**
 * What commands share: their options, a sync that is ready to start, and the wording and exit code
 * of a failure. Uses {@code cli.console} and {@code cli.output}.
 */
package snapchatads.cli.context;
