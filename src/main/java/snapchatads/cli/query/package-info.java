/**
 * What {@code query} needs around JDBC: the user's SQL, its progress, and advice on its mistakes.
 * Uses {@code cli.context}, {@code cli.output}, {@code cli.console} and {@code driver}.
 */
package snapchatads.cli.query;
