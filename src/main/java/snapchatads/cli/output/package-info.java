/**
 * What is printed about a sync or for a query: progress, the summary and rows. Uses {@code
 * cli.console}.
 */
package snapchatads.cli.output;
