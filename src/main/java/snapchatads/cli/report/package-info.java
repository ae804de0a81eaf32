/**
 * The ways in which {@code report} puts out what it has read: text, rows and a file. Uses {@code
 * report}, {@code cli.output} and {@code cli.console}.
 */
package snapchatads.cli.report;
