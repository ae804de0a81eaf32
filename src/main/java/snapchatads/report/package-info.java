/**
 * What {@code report} says: each account's figures for a period and the one before, read from the
 * report views over JDBC. Uses {@code accounts}, {@code calendar}, {@code config} and {@code
 * confirm}.
 */
package snapchatads.report;
